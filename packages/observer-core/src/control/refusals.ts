import { FleetError } from "@fleet/protocol";
import type { Refusal } from "../store/view.js";

const IN_TERMINAL = "Answer it in its terminal.";
const LOOK = "Look at its terminal.";
const AGAIN = "Try again in a moment.";

const refusal = (cause: string, remedy = IN_TERMINAL): Refusal => ({ cause, remedy });

export const isRefusal = (value: object): value is Refusal => "remedy" in value;

export const refused = ({ cause, remedy }: Refusal, exitCode?: number): FleetError =>
  new FleetError(cause, { hint: remedy, exitCode });

/** Why a request takes no answer through its hook. */
export const HOOK = {
  over: refusal("That request is no longer open.", "It was answered elsewhere, or its agent moved on."),
  answered: refusal("That request has an answer already.", "Wait for its agent to move."),
  changed: refusal("Its files have changed since you saw it, so nothing was sent.", "Look at it again."),
  overHttp: refusal(
    "It was reported over HTTP, which carries no answer back.",
    "Run fleet on its machine, and add that with `fleet host add`.",
  ),
  overSocket: refusal(
    "It was reported on fleet.sock, which carries no answer back.",
    "Run `fleet hooks install` and restart the agent.",
  ),
  unhooked: refusal("No hook reports this session.", "Run `fleet hooks install` and restart the agent."),
  notOffered: refusal("Its agent doesn't offer this kind of dialog to a hook."),
  needsAway: refusal(
    "Its agent hides its own prompt while fleet waits, so fleet takes such requests only in away mode.",
    "Answer this one in its terminal; after `fleet away on`, the next ones wait here.",
  ),
  headless: refusal(
    "A run with no terminal waits for fleet only in away mode, with `away.headless` set.",
    "For the next one, run `fleet config set away.headless true` and `fleet away on`.",
  ),
  left: refusal("Its hook is not waiting for fleet: it has ended, or made way for a hook of yours."),
  noAnswers: (agent: string) => refusal(`${agent} gives fleet no way to answer.`),
};

/** Why nothing may be typed into a pane. */
export const PANE = {
  notInTmux: refusal(
    "fleet types only into tmux, and knows of no pane for this session.",
    "Use its own terminal, or start the agent in tmux next time.",
  ),
  notRead: refusal("fleet reads no panes while `evidence.pane` is off.", "Run `fleet config set evidence.pane true`."),
  unreadable: refusal(
    "Its tmux pane can't be read.",
    "Check that its tmux server runs, and that `tmux` is on the PATH.",
  ),
  noProcess: refusal("fleet doesn't know this session's process.", "Use its own terminal."),
  ended: refusal("Its agent has ended.", "Start it again."),
  takesNoKeys: refusal("Its process is not an agent that takes keys.", "Run the agent interactively."),
  nested: refusal("Its agent doesn't run directly in that tmux pane.", "Use its own terminal."),
  shared: refusal("Its terminal has several sessions, and keys would go to the one in front.", "Go to its terminal."),
  suspended: refusal("Its agent is suspended, or not in the foreground of its pane.", "Run `fg` there."),
  inMode: refusal("Its pane is in copy mode, or under a chooser.", "Press q there."),
  synchronized: refusal(
    "Its pane is synchronised, so a key would reach other panes too.",
    "Turn tmux's `synchronize-panes` off.",
  ),
  inputOff: refusal("Its pane takes no input.", "Run `tmux select-pane -e` on it."),
};

/** Why a dialog may not be answered by a key. */
export const KEY = {
  notSeen: refusal("fleet hasn't seen its dialog yet.", AGAIN),
  noCommand: refusal("fleet can answer this agent only by typing into tmux, and does that only for a command."),
  tooLong: refusal("The command is not wholly visible in its pane.", "Enlarge the pane, or answer it there."),
  hidden: refusal("The command has tabs or hidden characters, which its pane can't show."),
  noDialog: refusal("Its pane shows no dialog that fleet can match to this request."),
  otherCommand: refusal("The dialog in its pane is about another command.", "Answer that one first."),
  ambiguous: refusal("The dialog in its pane could be that of another open request."),
  busy: refusal("Another answer is being typed into its pane.", AGAIN),
  changed: refusal("Its pane changed at the last moment, so no key was sent.", AGAIN),
  stillOpen: refusal("The key was sent, but the dialog has not closed.", LOOK),
};

/** Why a prompt or an interrupt doesn't go, by any transport. */
export const ORDER = {
  busy: refusal("Another prompt is on its way to that session.", AGAIN),
  ended: refusal("That session has ended.", "Start the agent again."),
  headless: refusal("That session has no terminal, and takes no prompt or interrupt.", "Run the agent interactively."),
  reported: refusal("It is reported from another machine, with no way back.", HOOK.overHttp.remedy),
  unknown: refusal("fleet doesn't know yet whether that session is idle.", "Type its first prompt in its terminal."),
  dialogOpen: refusal("A dialog is open in that session.", "Answer that first, or send it with --queue."),
  atWork: refusal("That session is at work.", "Send it with --queue, and it goes when the turn is over."),
  atRest: refusal("That session is not at work.", "There is nothing to interrupt."),
  noSteering: refusal(
    "fleet can't reach into this session's running turn.",
    "Send it with --queue, or interrupt the turn.",
  ),
  noCommands: refusal(
    "fleet can't run a slash command in this session.",
    "Put a word before it, or type it in its terminal.",
  ),
  unsupported: (agent: string) => refusal(`${agent} gives fleet no way to do that.`, "Do it in its terminal."),
  noChannel: (agent: string, hasPlugin: boolean) =>
    hasPlugin
      ? refusal(
          `${agent} runs without fleet's plugin, and not in tmux.`,
          "`fleet doctor` says what is missing. After `fleet hooks install`, restart the agent.",
        )
      : PANE.notInTmux,
  unanswered: refusal("Its agent doesn't answer.", LOOK),
  noTurn: refusal("The prompt was sent, but its agent was not seen to take it.", LOOK),
  dialogStays: refusal("The interrupt was sent, but a dialog keeps the turn open.", "Close it in its terminal."),
  goesOn: refusal("The interrupt was sent, but the turn has not ended.", LOOK),
  notShown: refusal(
    "Its daemon holds more sessions in this folder than there are terminals, so this one may be on no screen.",
    "Try again in a minute, when the daemon has let go of those that were left.",
  ),
  byAgent: (cause: string) => refusal(cause, "Go to its terminal."),
};

/** Why a reply may not be typed. */
export const REPLY = {
  noInput: refusal("Its pane shows a dialog, or no input box.", "Close what is open in its terminal."),
  draft: refusal("Its input box holds a draft.", "Send or clear that in its terminal."),
  changedBeforePaste: refusal("Its pane changed at the last moment, so nothing was pasted.", AGAIN),
  changedBeforeEnter: refusal("Its pane changed at the last moment.", LOOK),
  otherText: refusal("Its input box holds something other than the reply.", LOOK),
  notBusy: refusal("Its pane doesn't show a running turn.", LOOK),
  pastedOnly: (cause: string) =>
    refusal(`${cause} The reply was pasted, but not sent.`, "Send or clear it in its terminal."),
};
