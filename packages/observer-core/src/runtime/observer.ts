import { EventEmitter, once } from "node:events";
import { rmSync } from "node:fs";
import { noteObserverStop, removeOldSessionFiles } from "@fleet/journal";
import { messageOf } from "@fleet/protocol/internal";
import type { SessionRecord } from "@fleet/state";
import { alarm, coalesced, ensureHome, systemProcesses, unlessUnavailable, watchPath } from "@fleet/system";
import { startAlerts } from "../alerts/alerter.js";
import { Effects } from "../effects/index.js";
import { openEvidence } from "../evidence/index.js";
import { Hosts } from "../hosts/index.js";
import { LiveUsage } from "../reading/live-usage.js";
import { Readings } from "../reading/readings.js";
import { RowFacts } from "../reading/row-facts.js";
import { serveControl } from "../sockets/control.js";
import { createListener } from "../sockets/listener.js";
import { type ReportSink, takeReports } from "../sockets/reports.js";
import { EventPipeline } from "../store/event-pipeline.js";
import { Faults } from "../store/faults.js";
import { legacyReports } from "../store/legacy-sessions.js";
import type { Sources } from "../store/sources.js";
import { liveConfig } from "./config.js";
import { openControl } from "./control.js";
import { createHandlers } from "./handlers.js";
import { takeObserverLock } from "./observer-lock.js";

export interface ObserverOptions extends Sources {
  /** The version of the program that runs it, as `status` reports it. */
  version: string;
  /** Starts or stops what runs beside it, such as a web server. Called once it answers, and on each `reload`. */
  syncServices?(): Promise<void>;
}

export interface Observer {
  stop(): void;
  /** Settles once it has stopped, which it also does when its home is deleted. */
  stopped: Promise<void>;
}

const TICK_MS = 1000;
/** Tick faster while a session waits, because an answer in its terminal may take two passes to detect. */
const WAITING_TICK_MS = 400;
/** A hook's file changes three times, and hooks come in bursts. Collecting at once would compete with them for CPU. */
const COLLECT_AFTER_MS = 15;
const TICKS_PER_TIDY = 60;
const TICKS_PER_RENEWAL = 15;

/** Becomes the one observer of a home. Resolves once it has caught up and answers on its sockets. */
export async function startObserver({
  paths,
  adapters,
  place,
  version,
  syncServices,
}: ObserverOptions): Promise<Observer> {
  const lock = await takeObserverLock(paths);
  const faults = new Faults(paths.log);
  process.on("uncaughtExceptionMonitor", (error) => faults.log(`crashed: ${error.stack}`));
  const processes = systemProcesses;
  processes.stopBlocking();
  const pipeline = new EventPipeline(paths, adapters, lock);
  pipeline.store.onFault = ({ seq }, error) => faults.log(`journal entry ${seq} is passed over: ${messageOf(error)}`);
  const config = liveConfig(paths, faults);
  const alerts = startAlerts({
    paths,
    pipeline,
    faults,
    config: () => config().alerts,
    pushConfig: () => config().push,
  });
  const refresh = (session: SessionRecord): Promise<void> =>
    collect()
      .then(() => evidence.refresh(session))
      .then(collect);
  const effects = new Effects(pipeline.store, adapters, place.home, (session) => pipeline.publish(session));
  const sources = { paths, adapters, place };
  const readings = new Readings(sources, pipeline.store);
  const rowFacts = new RowFacts(sources, pipeline, faults);
  const liveUsage = new LiveUsage(sources, pipeline, faults);
  const hosts = new Hosts(paths, pipeline, faults);
  const parts = { adapters, place, pipeline, processes, faults, config, refresh };
  const acting = openControl(parts, {
    paths,
    effects,
    hosts,
    daemonClients: (session) => evidence.daemonClients(session),
  });
  let reloading = Promise.resolve();
  /** Reloads run one at a time. An error from `syncServices` is both thrown and recorded as a fault. */
  function reload(): Promise<void> {
    faults.contain("hosts.json", () => hosts.reload());
    const synced = reloading.then(syncServices);
    reloading = faults.contain("services", () => synced);
    return synced;
  }
  const local = createHandlers({
    ...parts,
    hosts,
    reload,
    paths,
    version,
    alerts,
    ...acting,
    effects,
    readings,
  });
  const handlers = hosts.extend(local);
  const sink: ReportSink = {
    record: (reports) => faults.contain("journal", () => pipeline.record(reports)),
    skip: (cause) => pipeline.skip(cause),
  };
  const control = createListener(paths, paths.controlSocket, (socket) => serveControl(socket, handlers));
  const reports = createListener(paths, paths.reportSocket, (socket) => takeReports(socket, adapters, sink));
  const ending = new EventEmitter();
  const stopped = once(ending, "stopped").then(() => {});
  let isRunning = true;
  const collect = (): Promise<void> => faults.contain("inbox", () => isRunning && pipeline.collect());
  const inbox = watchPath(paths.inbox, coalesced(collect, COLLECT_AFTER_MS));
  // The inbox comes first, so that evidence is weighed against every hook that has fired.
  const wake = alarm(() => collect().then(() => isRunning && evidence.pass(undefined)));
  pipeline.onChange(
    (_, { via, event, unconfirmed }) => via === "hook" && (event === "UserPromptSubmit" || unconfirmed) && wake(0),
  );
  const evidence = openEvidence({
    adapters,
    place,
    processes,
    store: pipeline.store,
    record: (found) => isRunning && pipeline.record(found),
    wake,
    readsPanes: () => config().evidence.pane,
    onViews: (views) => acting.tmux.see(views),
    contain: (name, work) => faults.contain(name, work),
  });
  let timer: NodeJS.Timeout | undefined;

  function stop(): void {
    if (!isRunning) return;
    clearTimeout(timer);
    for (const part of [inbox, evidence, rowFacts, liveUsage, hosts, acting, control, reports]) part.close();
    if (lock.isHeld()) {
      lock.removePidFile();
      unlessUnavailable(() => rmSync(paths.pluginKey));
      faults.contain("inbox", () => pipeline.collectNow());
      faults.contain("journal", () => pipeline.flush());
      faults.contain("snapshot", () => pipeline.tidy(Date.now()));
      unlessUnavailable(() => noteObserverStop(paths));
      faults.log("stopped");
    }
    isRunning = false;
    lock.release();
    alerts.close().then(() => ending.emit("stopped"));
  }

  // Each tick sets the next, so a machine that wakes from sleep has no missed ones to make up.
  async function tick(count: number): Promise<void> {
    if (!lock.isHeld()) return stop();
    if (!inbox.renew()) faults.contain("home", () => ensureHome(paths));
    await collect();
    if (!isRunning) return;
    if (count % TICKS_PER_RENEWAL === 0) lock.renew();
    if (count > 0) evidence.pass(count);
    faults.contain("processes", () => {
      const failures = processes.failures();
      if (failures.length > 0) throw new Error(failures.join("; "));
    });
    faults.contain("files of requests", () => effects.recheck());
    alerts.remind(Date.now());
    faults.contain("journal", () => pipeline.flush());
    if (count % TICKS_PER_TIDY === 0) faults.contain("snapshot", () => pipeline.tidy(Date.now()));
    await faults.contain("fleet.sock", reports.ensureBound);
    if (isRunning) await acting.tick();
    if (count === 0) await control.ensureBound();
    else await faults.contain("control.sock", control.ensureBound);
    const anyWaits = [...pipeline.store.records.values()].some(({ state }) => state === "waiting");
    if (isRunning) timer = setTimeout(tick, anyWaits ? WAITING_TICK_MS : TICK_MS, count + 1);
  }

  try {
    await collect();
    sink.record(legacyReports(paths, adapters, pipeline.store, Date.now()));
    faults.contain("session files", () => removeOldSessionFiles(paths, Date.now()));
    await evidence.firstPass();
    await tick(0);
  } catch (error) {
    stop();
    throw error;
  }
  await Promise.allSettled([reload()]);
  faults.log(`started, version ${version}, pid ${process.pid}`);
  return { stop, stopped };
}
