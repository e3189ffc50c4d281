import type { Adapter } from "@fleet/adapters";
import { abridge, readSkipped, remoteReports, reportOn } from "@fleet/journal";
import { type ConfigFile, FleetError, type Origin } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import type { FleetPaths, ProcessInspector } from "@fleet/system";
import type { Alerts } from "../alerts/alerter.js";
import type { HookTransport } from "../control/hook/transport.js";
import type { Dispatcher } from "../control/prompts/dispatcher.js";
import type { Prompter } from "../control/prompts/prompter.js";
import type { RequestBroker } from "../control/request-broker.js";
import { paneText, stopAgent } from "../control/session-actions.js";
import type { Effects } from "../effects/index.js";
import type { Hosts } from "../hosts/index.js";
import type { Readings } from "../reading/readings.js";
import type { Handlers } from "../sockets/control.js";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";

interface Parts {
  paths: FleetPaths;
  adapters: readonly Adapter[];
  version: string;
  pipeline: EventPipeline;
  faults: Faults;
  alerts: Alerts;
  processes: ProcessInspector;
  broker: RequestBroker;
  dispatcher: Dispatcher;
  prompter: Prompter;
  hooks: HookTransport;
  effects: Effects;
  readings: Readings;
  hosts: Hosts;
  config(): ConfigFile;
  reload(): Promise<void>;
}

/** What each call on control.sock does. */
export function createHandlers({
  paths,
  adapters,
  version,
  pipeline,
  faults,
  alerts,
  processes,
  broker,
  dispatcher,
  prompter,
  hooks,
  effects,
  readings,
  hosts,
  reload,
  config,
}: Parts): Handlers {
  const { store, bus } = pipeline;
  const startedAt = Date.now();
  // Collect the inbox first, so that a caller who has just run a hook sees its event.
  const catchUp = (): Promise<void> => faults.contain("inbox", () => pipeline.collect());

  function recordOf(id: string): SessionRecord {
    const record = store.records.get(id);
    if (record) return record;
    throw new FleetError(`There is no session ${id}.`, { hint: "`fleet ls --all` lists them.", exitCode: 3 });
  }

  // An agent with a shell could run the commands. This guards against accidents, not against a determined process.
  function checkMayAct({ session, from }: { session: string; from?: Origin }): void {
    // Another machine's own setting decides for its sessions.
    if (from !== "command" || config().control.enabled || store.records.get(session)?.mirror) return;
    throw new FleetError("Commands may not act on a session yet.", {
      hint: "Run `fleet config set control.enabled true`.",
    });
  }

  async function actedOn(call: { session: string; from?: Origin }): Promise<SessionRecord> {
    checkMayAct(call);
    await catchUp();
    return recordOf(call.session);
  }

  return {
    ping: () => null,
    attend: alerts.attend,
    testAlert: alerts.test,
    async status() {
      await catchUp();
      await faults.contain("journal", () => pipeline.flush());
      const sessions = store.list().filter(({ state }) => state !== "offline").length;
      const skipped = readSkipped(paths);
      return {
        pid: process.pid,
        version,
        startedAt,
        now: Date.now(),
        hosts: hosts.connected,
        seq: store.seq,
        sessions,
        away: pipeline.isAway,
        skipped,
        faults: faults.current,
      };
    },
    async list() {
      await catchUp();
      return store.list();
    },
    show: ({ session }) => effects.detail(recordOf(session)),
    find: (call) => catchUp().then(() => readings.find(call)),
    setting: (call) => readings.setting(call),
    conversation: (call) => readings.conversation(call),
    changes: (call) => readings.changes(call),
    rename({ session, title }) {
      pipeline.recordNow([reportOn(recordOf(session), "user", { event: "Rename", title })]);
      return null;
    },
    subscribe({ topics }, socket) {
      const subscription = bus.subscribe({ topics, send: (line) => socket.write(line) });
      socket.on("drain", subscription.resume).on("close", subscription.cancel);
      return null;
    },
    async hold(call, socket) {
      await catchUp();
      return { held: hooks.hold(call, socket) };
    },
    async answer(call) {
      checkMayAct(call);
      await broker.answer(call);
      return null;
    },
    async send(call) {
      await prompter.prompt(await actedOn(call), { ...call, when: "now" });
      return null;
    },
    prompt: async (call) => prompter.prompt(await actedOn(call), call),
    async interrupt(call) {
      const session = await dispatcher.current(await actedOn(call));
      return { note: (await dispatcher.interrupt(session, call.from)) ?? null };
    },
    queue: ({ session }) => catchUp().then(() => prompter.list(session)),
    unqueue(call) {
      checkMayAct(call);
      return prompter.remove(call.session, call.prompt, call.from);
    },
    async resume(call) {
      await prompter.resume(await actedOn(call), call.from);
      return null;
    },
    ingest(posted) {
      const reports = remoteReports(adapters, posted);
      if (!reports) pipeline.skip("unusable");
      if (!reports)
        throw new FleetError(`That is neither hook input of ${posted.tool} nor an event with a session_id.`, {
          exitCode: 2,
        });
      pipeline.recordNow(reports.map(abridge));
      return null;
    },
    reload: () => reload().then(() => null),
    away({ on }) {
      pipeline.isAway = on;
      if (!on) hooks.showDialogs();
      return null;
    },
    peek: ({ session }) => paneText(recordOf(session)),
    async stop(call) {
      const record = await actedOn(call);
      await stopAgent({ adapters, processes }, record);
      // Record the end, or an agent that exits without a hook would count as crashed.
      pipeline.record([reportOn(record, "user", { event: "SessionEnd", from: call.from })]);
      return null;
    },
    mark({ session, as }) {
      // The user is on the way to its terminal, where its own dialog must be showing.
      if (as === "Seen") hooks.showDialogs(session);
      pipeline.record([reportOn(recordOf(session), "user", { event: as })]);
      return null;
    },
  };
}
