import type { CommandDialog, KeyAnswers, Screen } from "@fleet/adapters";
import type { PendingRequest } from "@fleet/state";
import type { Refusal } from "../../store/view.js";
import { KEY } from "../refusals.js";
import { hasHiddenCharacters, showsCommand } from "./shown-text.js";

/** The open dialog, if it is this very request's. Otherwise, why no key may be sent. */
export function dialogOf(
  request: PendingRequest,
  pending: readonly PendingRequest[],
  keys: KeyAnswers,
  screen: Screen,
): CommandDialog | Refusal {
  const { command, cut } = request.detail ?? {};
  if (request.kind !== "permission" || !command) return KEY.noCommand;
  if (cut) return KEY.tooLong;
  if (hasHiddenCharacters(command)) return KEY.hidden;
  const dialog = keys.dialog(screen);
  if (dialog === "cut") return KEY.tooLong;
  if (!dialog) return KEY.noDialog;
  if (!showsCommand(dialog, command)) return KEY.otherCommand;
  const mayBeShown = ({ id, sent, detail }: PendingRequest): boolean =>
    id !== request.id &&
    sent === null &&
    !!detail?.command &&
    (!!detail.cut || hasHiddenCharacters(detail.command) || showsCommand(dialog, detail.command));
  return pending.some(mayBeShown) ? KEY.ambiguous : dialog;
}
