import type { Mode } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";

export interface ShownRequest {
  sessionId: string;
  request: OpenRequest;
  /** Every line of it has been on screen. */
  isWhole: boolean;
}

/** A new request can't be answered for this long, so that a key meant for the previous one doesn't answer it. */
const SETTLE_MS = 500;

/** A string that changes whenever the request, its effect or the way to answer it changes. */
export function identityOf({ sessionId, request }: Omit<ShownRequest, "isWhole">): string {
  return [request.id, sessionId, request.by, request.effect?.revision].join();
}

export const isSameRequest = (a: ShownRequest | undefined, b: ShownRequest | undefined): boolean =>
  a?.sessionId === b?.sessionId && a?.request.id === b?.request.id;

/** The request that the last frame showed. Answers go to it, and never to a newer one that isn't drawn yet. */
export class OnScreen {
  shown: ShownRequest | undefined;
  #changedAt = 0;
  #chosen: { on: ShownRequest | undefined; mode: Mode | undefined } | undefined;

  note(shown: ShownRequest | undefined): void {
    if ((shown && identityOf(shown)) !== (this.shown && identityOf(this.shown))) this.#changedAt = performance.now();
    this.shown = shown;
  }

  get hasSettled(): boolean {
    return performance.now() - this.#changedAt >= SETTLE_MS;
  }

  /** The mode that would follow the approval of the plan on screen. */
  get mode(): Mode | undefined {
    const modes = this.shown?.request.modes;
    const chosen = isSameRequest(this.#chosen?.on, this.shown) ? this.#chosen?.mode : undefined;
    return modes?.find(({ id }) => id === chosen?.id) ?? modes?.[0];
  }

  chooseNextMode(): void {
    const modes = this.shown?.request.modes ?? [];
    const index = modes.findIndex(({ id }) => id === this.mode?.id);
    this.#chosen = { on: this.shown, mode: modes[(index + 1) % modes.length] };
  }
}
