import type { App, Page } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, type Colour, dim, fit, gap, type Line, rule, span } from "../text/line.js";
import { wrapLine } from "../text/wrap.js";

type Entry = [key: string, meaning: string, colour?: Colour];

const KEYS: Entry[] = [
  ["j k ↑ ↓", "Move; g and G to the ends, 1-9 to a row"],
  ["] [", "Next or previous session that needs you"],
  ["Enter", "Go to its terminal, or resume it. Never approves"],
  ["Space", "The whole request, or the conversation"],
  ["D", "What has changed in its checkout"],
  ["y n N", "Allow once or answer; deny; deny with a note"],
  ["Y", "Allow from now on, after showing the rule"],
  ["M", "Choose the mode that follows a plan"],
  ["r", "Reply: now, or when the turn is over"],
  ["x Q", "Interrupt the turn; see the replies that wait"],
  ["a", "Away mode: requests wait for fleet"],
  ["p", "Look at its tmux pane, read-only"],
  ["R e", "Rename; why fleet believes its state"],
  ["m z", "Mark seen; mute its alerts"],
  ["d", "Quit the agent, after a question"],
  ["/ f", "Filter by text; by state"],
  ["Tab", "Sort by time or by name"],
  ["c O", "Start a new task; restore the sessions that went down"],
  ["H U", "Search past sessions; tokens, cost and limits"],
  ["s", "Set up the agents' hooks"],
  ["? Esc q", "Help, back, quit"],
];

const READING: Entry[] = [
  ["o Tab", "Open or close a call or a file; go to the next"],
  ["/ n N", "Search; the earlier match; the later one"],
  ["c", "Copy the answer"],
  ["t", "Switch between a request and the conversation"],
];

const WRITING: Entry[] = [
  ["Enter", "Send, or queue while the agent works"],
  ["Ctrl-S", "Steer: send it into the running turn"],
  ["Ctrl-J", "New line"],
  ["Ctrl-G", "Write in $EDITOR"],
  ["↑ ↓", "Earlier replies"],
  ["Esc", "Keep the draft"],
];

const GLYPHS: Entry[] = [
  ["! ?", "Waits for a permission; for an answer", "yellow"],
  ["✗", "Failed or crashed", "red"],
  ["✓", "Done, and not seen yet", "green"],
  ["● ○ ~", "Runs a tool; thinks; has been quiet for 90 s", "cyan"],
  ["· -", "Idle; offline"],
];

const KEY_WIDTH = 10;

function section(heading: string, entries: readonly Entry[], width: number): Line[] {
  const rows = entries.flatMap(([key, meaning, colour]) =>
    wrapLine(meaning, width - KEY_WIDTH - 3).map((piece, index) => [
      gap(2),
      ...fit(index === 0 ? [span(key, { bold: true, colour })] : [], KEY_WIDTH),
      span(piece),
    ]),
  );
  return [[gap(1), ...rule(width - 2, [dim(heading)])], ...rows];
}

export function helpPage(app: App): Page {
  const scroller = new Scroller();
  return {
    title: () => [bold("Help")],
    body: ({ width, height }) =>
      scroller.view(
        [
          ...section("Keys", KEYS, width),
          ...section("States", GLYPHS, width),
          ...section("In a conversation", READING, width),
          ...section("In a reply", WRITING, width),
        ],
        width,
        height,
      ),
    bindings: () => [{ keys: ["?"], run: app.back }, ...scroller.bindings()],
  };
}
