import * as z from "zod";
import { parseDuration } from "./duration.js";

const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).prefault({} as never);

const toggle = (byDefault: boolean) => z.boolean("expected true or false").default(byDefault);

const NO_ADDRESS = "expected an http or https URL, or nothing";
const address = z
  .string(NO_ADDRESS)
  .refine((text) => text === "" || (/^https?:/.test(text) && URL.canParse(text)), NO_ADDRESS)
  .default("");

const NO_DURATION = "expected a duration such as 90s, 5m or 1h30m";
const duration = z.string(NO_DURATION).refine((text) => parseDuration(text) !== undefined, NO_DURATION);

const durationUpTo = (longest: string) =>
  duration.refine((text) => {
    const milliseconds = parseDuration(text) ?? 1;
    return milliseconds > 0 && milliseconds <= (parseDuration(longest) ?? 0);
  }, `expected a duration above 0 and up to ${longest}`);

const NO_NAMES = "expected names with commas between them";
const names = (byDefault: string[]) =>
  z
    .union(
      [
        z.array(z.string()),
        z
          .string()
          .regex(/^(?!\s*\[)/, NO_NAMES)
          .transform((text) => text.split(",")),
      ],
      NO_NAMES,
    )
    .transform((list) => list.map((name) => name.trim()).filter(Boolean))
    .default(byDefault);

const REBUILT = "node_modules dist build target coverage .venv __pycache__ .next .turbo .DS_Store".split(" ");

/** `config.json`. Every value has a default. */
export const ConfigFile = z.looseObject({
  alerts: section({
    desktop: toggle(true).describe("Show a desktop notification"),
    bell: toggle(true).describe("Ring the bell of the dashboard's terminal"),
    terminal: z
      .enum(["auto", "osc9", "osc99", "osc777", "off"], "expected auto, osc9, osc99, osc777 or off")
      .default("auto")
      .describe("How the dashboard asks its terminal for a notification"),
    tmux: toggle(true).describe("Show a message in tmux's status line"),
    command: z.string("expected text").default("").describe("A shell command that gets each alert as JSON on stdin"),
    commandTimeout: durationUpTo("10m").default("10s").describe("How long that command may run"),
    remindAfter: duration.default("5m").describe("When to remind, once, of a session that still waits; 0 for never"),
  }),
  away: section({
    hold: durationUpTo("23h").default("10m").describe("How long away mode keeps an agent's own prompt back"),
    headless: toggle(false).describe("In away mode, also hold the requests of runs that have no terminal"),
  }),
  push: section({
    ntfy: address.describe("An ntfy topic's URL"),
    slack: address.describe("A Slack incoming webhook's URL"),
    webhook: address.describe("A URL to which each alert is posted as JSON"),
    after: duration.default("5m").describe("Outside away mode, push a need once it is this old; 0 for never"),
    detail: toggle(false).describe("Also push the command, question or message"),
    page: address.describe("The address at which your phone reaches the page; a push then opens its session"),
  }),
  control: section({
    enabled: toggle(false).describe("Let commands such as allow, send and stop act on a session, or open a window"),
    pageStarts: toggle(false).describe("With control.enabled, let the page start and resume sessions"),
  }),
  dashboard: section({
    advance: toggle(true).describe("After an answer or a reply, move the cursor to the next need"),
  }),
  evidence: section({
    pane: toggle(true).describe("Read a waiting session's tmux pane to see when its dialog has closed"),
  }),
  history: section({
    cache: toggle(true).describe("Keep what history and usage have read, so that they read only what is new"),
  }),
  worktrees: section({
    folder: z
      .string("expected text")
      .regex(/^(~$|~?\/)/, "expected a path that starts with / or ~/")
      .default("~/fleet-worktrees")
      .describe("Where new worktrees go, as REPOSITORY/BRANCH"),
    copy: names([]).describe("Files that git doesn't track, such as .env, to copy into a new worktree"),
    disposable: names(REBUILT).describe(
      "Names of ignored files and folders that don't keep a worktree from being pruned",
    ),
  }),
  pools: section({
    rest: duration.default("5m").describe("How long a pool passes over a member that hit a rate limit; 0 for never"),
  }),
});
export type ConfigFile = z.infer<typeof ConfigFile>;
