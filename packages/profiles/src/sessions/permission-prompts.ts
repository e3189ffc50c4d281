// A session that ran without permission prompts is resumed with them, or the user is told why not.

import type { Opening } from "@fleet/adapters";
import { hasFlag } from "@fleet/adapters/helpers";
import { lastLines } from "@fleet/conversations";
import type { Profile } from "@fleet/protocol";
import type { SessionSetting } from "@fleet/protocol/internal";
import type { Agent } from "../launch/choice.js";

/** A flag such as `--mode=x` may also be given as two words. */
function withoutFlags(args: readonly string[], flags: readonly string[]): string[] {
  const startsPair = (at: number): boolean => flags.includes(`${args[at]}=${args[at + 1]}`);
  return args.filter((word, at) => !flags.includes(word) && !startsPair(at) && !startsPair(at - 1));
}

function agentRestoresYolo(opening: Opening | undefined, transcript: string | undefined): boolean {
  if (!opening?.yoloIn || !transcript) return false;
  for (const line of lastLines(transcript, undefined, () => {})) {
    const verdict = opening.yoloIn(line);
    if (verdict !== undefined) return verdict;
  }
  return false;
}

/** `given` are the user's own arguments, which win. `flags` are to be added to them. */
export function withPermissionPrompts(
  { opening, label }: Agent,
  profile: Profile | undefined,
  { permissionMode, transcript }: SessionSetting,
  given: readonly string[],
): { profile: Profile | undefined; flags: readonly string[]; note?: string } {
  const { yoloFlags = [], promptFlags = [] } = opening ?? {};
  const args = withoutFlags(profile?.args ?? [], yoloFlags);
  const guarded = profile && { ...profile, yolo: false, args };
  const isChosen = hasFlag([...args, ...given], ...promptFlags.map((flag) => flag.replace(/=.*/, "")));
  if (isChosen || withoutFlags(given, yoloFlags).length < given.length) return { profile: guarded, flags: [] };
  const isRestored = agentRestoresYolo(opening, transcript);
  if (isRestored && promptFlags.length === 0)
    return {
      profile: guarded,
      flags: [],
      note: `It ran without permission prompts, and ${label} resumes it that way. Turn them on there.`,
    };
  const hadYolo =
    isRestored ||
    profile?.yolo ||
    args.length < (profile?.args?.length ?? 0) ||
    /bypass|yolo/i.test(permissionMode ?? "");
  return {
    profile: guarded,
    flags: isRestored ? promptFlags : [],
    note: hadYolo ? "It ran without permission prompts. They are on now, unless you add --yolo." : undefined,
  };
}
