import { lostSessions } from "@fleet/journal";
import type { Connection } from "@fleet/observer-core/client";
import { FleetError, type Session } from "@fleet/protocol";
import type { Opener } from "@fleet/terminals/internal";
import { agentNamed } from "../launch/choice.js";
import { type NewTask, planNewTask } from "./new-task.js";
import { type Opened, openTab } from "./open-tab.js";
import { rememberChoices } from "./recent.js";
import { FIND_DEADLINE_MS, liveRowOf, planResume, type ResumeOptions, whileResuming } from "./resume.js";
import type { Start, StartContext } from "./start.js";

/** Starts, resumes and restores sessions for the command line, the dashboard and the page. */
export class Starter {
  readonly #context: StartContext;
  readonly #connection: Connection;

  constructor(context: StartContext, connection: Connection) {
    this.#context = context;
    this.#connection = connection;
  }

  /** What `start` and `resume` take to run their agent in a new tab. */
  inTab(opener: Opener): (start: Start) => Promise<Opened> {
    return (start) => openTab(start, opener, this.#connection);
  }

  async start<T>(task: NewTask, run: (start: Start) => Promise<T>): Promise<T> {
    const start = await planNewTask(this.#context, task);
    rememberChoices(this.#context.paths, start.launch.profile, start.launch.cwd);
    return run(start);
  }

  /** A session that is still alive is not opened again. Its row is returned instead. */
  async resume<T>(
    session: Session,
    options: ResumeOptions,
    run: (start: Start) => Promise<T>,
  ): Promise<{ alive: Session } | { result: T }> {
    const context = this.#context;
    const aliveRow = async (): Promise<{ alive: Session } | undefined> => {
      const alive = await liveRowOf(context, this.#connection, session);
      return alive && { alive };
    };
    const open = async (): Promise<{ result: T }> => {
      if (session.host !== null)
        throw new FleetError(`${session.name} ran on ${session.host}.`, { hint: "Resume it there." });
      const setting = await this.#connection.call("setting", { session: session.id }, FIND_DEADLINE_MS);
      return { result: await run(await planResume(context, session, setting, options)) };
    };
    if (options.fork) return open();
    return (await aliveRow()) ?? whileResuming(context, session, async () => (await aliveRow()) ?? open());
  }

  find(selector: string, cwd?: string): Promise<Session> {
    return this.#connection.call("find", { selector, cwd }, FIND_DEADLINE_MS);
  }

  /** What `fleet restore` would bring back. */
  async lost(noticedAfter?: number): Promise<Session[]> {
    const { paths, adapters } = this.#context;
    // The observer first collects what the agents said as they ended.
    await this.#connection.call("list", {});
    const sessions: Session[] = [];
    for (const { id, tool } of await lostSessions(paths, noticedAfter)) {
      const session = agentNamed(adapters, tool)?.opening?.resume && (await this.find(id));
      if (session && !(await liveRowOf(this.#context, this.#connection, session))) sessions.push(session);
    }
    return sessions;
  }

  /** Resumes each in a tab. One that fails doesn't hold up the others. */
  restore(
    sessions: readonly Session[],
    opener: Opener,
  ): Promise<{ session: Session; notes: string[]; error?: unknown }[]> {
    return Promise.all(
      sessions.map((session) =>
        this.resume(session, {}, this.inTab(opener)).then(
          (outcome) => ({ session, notes: "result" in outcome ? outcome.result.notes : [] }),
          (error: unknown) => ({ session, notes: [], error }),
        ),
      ),
    );
  }
}
