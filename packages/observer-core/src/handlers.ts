import type { Adapter } from "@fleet/adapters";
import type { FleetPaths } from "@fleet/hook-client";
import { abridge, readSkipped, reportsFromAfar } from "@fleet/hook-client/internal";
import { type ConfigFile, FleetError, type Origin } from "@fleet/protocol";
import type { Alerts } from "./alerts/alerter.js";
import type { Desk } from "./answers/desk.js";
import type { Effects } from "./effects/index.js";
import type { Faults } from "./faults.js";
import type { Hosts } from "./hosts/index.js";
import type { Ledger } from "./ledger.js";
import { reportOn } from "./reports.js";
import { paneText, stopAgent } from "./session-actions.js";
import type { Handlers } from "./sockets/control.js";
import type { SessionRecord } from "./state/record.js";

interface Parts {
  paths: FleetPaths;
  adapters: readonly Adapter[];
  version: string;
  ledger: Ledger;
  faults: Faults;
  alerts: Alerts;
  desk: Desk;
  effects: Effects;
  hosts: Hosts;
  config(): ConfigFile;
  reload(): Promise<void>;
}

/** What each call on control.sock does. */
export function createHandlers({
  paths,
  adapters,
  version,
  ledger,
  faults,
  alerts,
  desk,
  effects,
  hosts,
  reload,
  config,
}: Parts): Handlers {
  const { board, bus } = ledger;
  const startedAt = Date.now();
  // Whoever ran a hook and then asks must see its event.
  const catchUp = (): Promise<void> => faults.contain("inbox", () => ledger.collect());

  function recordOf(id: string): SessionRecord {
    const record = board.records.get(id);
    if (record) return record;
    throw new FleetError(`There is no session ${id}.`, { hint: "`fleet ls --all` lists them.", exitCode: 3 });
  }

  // An agent with a shell could run the commands. This guards against accidents, not against a determined process.
  function checkMayAct(from: Origin): void {
    if (from !== "command" || config().control.enabled) return;
    throw new FleetError("Commands may not act on a session yet.", {
      hint: "Run `fleet config set control.enabled true`.",
    });
  }

  return {
    ping: () => null,
    attend: alerts.attend,
    testAlert: alerts.test,
    async status() {
      await catchUp();
      await faults.contain("journal", () => ledger.flush());
      const sessions = board.list().filter(({ state }) => state !== "offline").length;
      const skipped = readSkipped(paths);
      return {
        pid: process.pid,
        version,
        startedAt,
        now: Date.now(),
        hosts: hosts.connected,
        seq: board.seq,
        sessions,
        away: ledger.isAway,
        skipped,
        faults: faults.current,
      };
    },
    async list() {
      await catchUp();
      return board.list();
    },
    show: ({ session }) => effects.detail(recordOf(session)),
    subscribe({ topics }, socket) {
      const subscription = bus.subscribe({ topics, send: (line) => socket.write(line) });
      socket.on("drain", subscription.resume).on("close", subscription.cancel);
      return null;
    },
    async hold(call, socket) {
      await catchUp();
      return { held: desk.hold(call, socket) };
    },
    async answer(call) {
      checkMayAct(call.from);
      await desk.answer(call);
      return null;
    },
    async send(call) {
      checkMayAct(call.from);
      await catchUp();
      await desk.replier.send(recordOf(call.session), call.text, call.from);
      return null;
    },
    ingest(posted) {
      const reports = reportsFromAfar(adapters, posted);
      if (!reports) ledger.skip("unusable");
      if (!reports)
        throw new FleetError(`That is neither hook input of ${posted.tool} nor an event with a session_id.`, {
          exitCode: 2,
        });
      ledger.recordNow(reports.map(abridge));
      return null;
    },
    reload: () => reload().then(() => null),
    away({ on }) {
      desk.setAway(on);
      return null;
    },
    peek: ({ session }) => paneText(recordOf(session)),
    async stop({ session }) {
      const record = recordOf(session);
      await stopAgent(
        record,
        adapters.find(({ name }) => name === record.tool),
      );
      // An agent that says nothing as it goes would otherwise count as crashed.
      ledger.record([reportOn(record, "user", { event: "SessionEnd" })]);
      return null;
    },
    mark({ session, as }) {
      if (as === "Seen") desk.letGo(session);
      ledger.record([reportOn(recordOf(session), "user", { event: as })]);
      return null;
    },
  };
}
