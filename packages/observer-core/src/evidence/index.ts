import { setTimeout as pause } from "node:timers/promises";
import type { ProcessId } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import { blankPanes } from "./blank-panes.js";
import { approvedCommands } from "./commands.js";
import { adapterOf, type EvidenceContext, type Source } from "./context.js";
import { clientsOfDaemon, daemonClients } from "./daemon-clients.js";
import { exits } from "./exits.js";
import { foundAgents } from "./found.js";
import { type PaneViews, paneDialogs, paneLabels } from "./panes.js";
import { ProcessTable } from "./process-table.js";
import { sharedLogs } from "./shared-logs.js";
import { readProcessStatus } from "./sightings.js";
import { startDialogs } from "./start-dialogs.js";
import { statusFolders } from "./status-folders.js";
import { stops } from "./stops.js";
import { suspensions } from "./suspensions.js";
import { transcripts } from "./transcripts.js";
import { viewers } from "./viewers.js";

/** How old what is known of a process may be. It is just under a tick. */
const MAX_AGE_MS = 900;

export interface EvidenceOptions extends Omit<EvidenceContext, "table"> {
  readsPanes(): boolean;
  /** Gets each look at the panes of the waiting sessions: an empty one while panes are not read. */
  onViews?(views: PaneViews): Promise<void>;
  /** Runs one source, so that its failure stops no other. */
  contain(name: string, work: () => unknown): Promise<void>;
}

export interface Evidence {
  /** Reads what has changed. It never waits for another program. */
  pass(tick: number | undefined): void;
  /** Reads everything, and resolves once tmux has answered too. */
  firstPass(): Promise<void>;
  /** Resolves once a session's evidence has been read again. It waits for a status that is too new to be trusted. */
  refresh(session: SessionRecord): Promise<void>;
  /** The agents at terminals that the daemon of this session may be serving. */
  daemonClients(session: SessionRecord): ProcessId[];
  close(): void;
}

export function openEvidence(options: EvidenceOptions): Evidence {
  const inspector = options.processes.patient();
  const table = new ProcessTable(inspector, options.adapters, options.place);
  const context = { ...options, processes: inspector, table };
  // Files come before exits, so that a turn which ended just before its process did is no crash.
  const files = [transcripts(context), sharedLogs(context), statusFolders(context), stops(context)];
  const processes = [
    exits(context),
    daemonClients(context),
    foundAgents(context),
    viewers(context),
    approvedCommands(context),
    suspensions(context),
  ];
  const [labels, dialogs] = [paneLabels(context), paneDialogs(context, options.onViews)];
  const blanks = blankPanes(context);
  const starts = startDialogs(context, options.readsPanes);
  const busy = new Set<Source>();

  /** It is done at once unless a source has to wait for `ps`. */
  async function check(sources: readonly Source[], tick: number | undefined): Promise<void> {
    for (const source of sources) {
      let waiting: unknown;
      const done = options.contain(source.name, () => {
        waiting = inspector.whenKnown(source.maxAge ?? MAX_AGE_MS, () => source.check(tick));
        return waiting;
      });
      if (waiting) await done;
    }
  }

  async function ask(source: Source, tick: number | undefined): Promise<void> {
    if (busy.has(source)) return;
    busy.add(source);
    await options.contain(source.name, () => source.check(tick));
    busy.delete(source);
  }

  return {
    pass(tick) {
      check([...files, ...processes], tick);
      for (const source of [labels, starts]) ask(source, tick);
      if (options.readsPanes()) for (const source of [dialogs, blanks]) ask(source, tick);
      else options.contain(dialogs.name, () => options.onViews?.(new Map()));
    },
    async refresh(session) {
      const adapter = adapterOf(context, session);
      const place = { home: context.place.home, env: session.env };
      const lookNow = async (): Promise<number | undefined> =>
        inspector.whenKnown(MAX_AGE_MS, () =>
          adapter && session.process ? readProcessStatus(context, adapter, place, session.process.pid) : undefined,
        );
      const delay = await lookNow();
      if (delay !== undefined) await pause(delay + 1).then(lookNow);
      await check([...files, ...processes], 1);
    },
    async firstPass() {
      // The second round reads the transcripts of the sessions that the first has found.
      await check(files, 0);
      await check([...files, ...processes], 0);
      await Promise.all([ask(labels, 0), ask(starts, 0)]);
    },
    daemonClients: (session) => clientsOfDaemon(context, session),
    close() {
      for (const source of files) source.close?.();
    },
  };
}
