import { existsSync } from "node:fs";
import type { ProcessId } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import { type FleetPaths, replaceFile } from "@fleet/system";
import { actionsOf } from "../client/first-release.js";
import { DaemonTransport } from "../control/daemon/transport.js";
import { HookTransport } from "../control/hook/transport.js";
import { PluginTransport } from "../control/plugin/transport.js";
import { Dispatcher } from "../control/prompts/dispatcher.js";
import { Prompter } from "../control/prompts/prompter.js";
import { Queues } from "../control/prompts/queues.js";
import { RemoteTransport } from "../control/remote-transport.js";
import { RequestBroker } from "../control/request-broker.js";
import { TmuxTransport } from "../control/tmux/transport.js";
import type { ControlParts } from "../control/transport.js";
import type { Effects } from "../effects/index.js";
import { type Hosts, outOfReach } from "../hosts/index.js";
import { createListener } from "../sockets/listener.js";

export interface Control {
  broker: RequestBroker;
  dispatcher: Dispatcher;
  prompter: Prompter;
  hooks: HookTransport;
  tmux: TmuxTransport;
  /** Call it about once a second. */
  tick(): Promise<void>;
  close(): void;
}

interface Surroundings {
  paths: FleetPaths;
  effects: Effects;
  hosts: Hosts;
  daemonClients(session: SessionRecord): readonly ProcessId[];
}

/** Puts together every way of acting on an agent. The transports are listed with the best first. */
export function openControl(parts: ControlParts, { paths, effects, hosts, daemonClients }: Surroundings): Control {
  const { pipeline, faults } = parts;
  const [hooks, tmux, plugins] = [new HookTransport(parts), new TmuxTransport(parts), new PluginTransport(parts)];
  const daemons = new DaemonTransport(parts, daemonClients);
  const transports = [new RemoteTransport(hosts), hooks, plugins, daemons, tmux];
  const dispatcher = new Dispatcher(parts, transports, (session) => plugins.connected(session));
  const prompter = new Prompter(parts, dispatcher, new Queues(paths, pipeline));
  const listener = createListener(paths, paths.pluginSocket, (socket) => plugins.mailboxes.serve(socket));

  pipeline.store.actionsOf = (session) => {
    if (!session.mirror) return dispatcher.actionsOf(session);
    return hosts.reaches(session) ? actionsOf(session.mirror) : [];
  };
  pipeline.store.promptRefusalOf = (session) => {
    const refusal = session.mirror ? outOfReach(session) : dispatcher.whyUnreachable(session, "prompt");
    return refusal && `${refusal.cause} ${refusal.remedy}`;
  };

  let isAnnounced = false;
  async function listen(): Promise<void> {
    await listener.ensureBound();
    if (isAnnounced && existsSync(paths.pluginKey)) return;
    replaceFile(paths.pluginKey, JSON.stringify({ socket: paths.pluginSocket, key: plugins.mailboxes.key }), {
      mode: 0o600,
    });
    isAnnounced = true;
  }

  return {
    broker: new RequestBroker(parts, effects, transports),
    dispatcher,
    prompter,
    hooks,
    tmux,
    async tick() {
      daemons.watchAll();
      prompter.advance();
      await faults.contain("plugin.sock", listen);
    },
    close() {
      for (const part of [prompter, daemons, listener]) part.close();
    },
  };
}
