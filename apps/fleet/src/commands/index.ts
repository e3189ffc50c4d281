import type { Command } from "../shared/command.js";
import { adapter } from "./adapter/index.js";
import { allow, answer, deny } from "./answer/index.js";
import { away } from "./away/index.js";
import { completion } from "./completion/index.js";
import { config } from "./config/index.js";
import { dashboard } from "./dashboard/index.js";
import { demo } from "./demo/index.js";
import { diff } from "./diff/index.js";
import { doctor } from "./doctor/index.js";
import { events } from "./events/index.js";
import { exec } from "./exec/index.js";
import { history } from "./history/index.js";
import { hook } from "./hook/index.js";
import { hooks } from "./hooks/index.js";
import { host } from "./host/index.js";
import { interrupt } from "./interrupt/index.js";
import { jump } from "./jump/index.js";
import { last } from "./last/index.js";
import { lb } from "./lb/index.js";
import { log } from "./log/index.js";
import { ls } from "./ls/index.js";
import { model } from "./model/index.js";
import { notify } from "./notify/index.js";
import { observer } from "./observer/index.js";
import { queue } from "./queue/index.js";
import { rename } from "./rename/index.js";
import { run } from "./run/index.js";
import { send } from "./send/index.js";
import { show } from "./show/index.js";
import { newTask, restore, resume } from "./start/index.js";
import { status } from "./status/index.js";
import { stop } from "./stop/index.js";
import { usage } from "./usage/index.js";
import { wait } from "./wait/index.js";
import { web } from "./web/index.js";
import { worktree } from "./worktree/index.js";

/** The commands by job, as `fleet --help` lists them. */
export const JOBS: { title: string; example: string; commands: Command[] }[] = [
  { title: "Begin", example: "fleet hooks install && fleet", commands: [dashboard, demo, hooks, doctor] },
  { title: "See and read", example: "fleet last shop", commands: [ls, show, last, log, diff, jump, rename] },
  {
    title: "Answer and reply",
    example: 'fleet send shop "Now run the tests" --queue',
    commands: [allow, deny, answer, send, queue, interrupt, stop],
  },
  {
    title: "Start and resume",
    example: 'fleet new AGENT "Fix the login" --worktree fix-login',
    commands: [newTask, resume, restore, worktree, run, model, lb],
  },
  { title: "Look back", example: 'fleet history "token refresh"', commands: [history, usage] },
  { title: "Away from the desk", example: "fleet web start", commands: [away, web, host, notify] },
  { title: "Scripts", example: "fleet wait shop --for done", commands: [status, wait, events, exec, hook] },
  {
    title: "Settings",
    example: "fleet config set alerts.bell false",
    commands: [config, observer, adapter, completion],
  },
];
