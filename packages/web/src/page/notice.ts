import { useState } from "react";
import { Refusal } from "./api.js";
import { createStore } from "./store.js";

const GOOD_NEWS_MS = 3000;
const NO_RESPONSE = "fleet didn't respond, so that may not have arrived. Look before you try again.";

/** The outcome of the last action. Bad news stays until it is dismissed, or the user goes to another screen. */
export const notice = createStore<{ text: string; isBad: boolean } | null>(null);
addEventListener("hashchange", () => notice.get()?.isBad && notice.set(null));

function say(text: string, isBad: boolean): void {
  const said = { text, isBad };
  notice.set(said);
  if (!isBad) setTimeout(() => notice.get() === said && notice.set(null), GOOD_NEWS_MS);
}

type Act = <T>(action: () => Promise<T>, success?: string | ((result: T) => string)) => Promise<boolean>;

/** `act` runs an action, tells the user how it went, and resolves to whether it worked. */
export function useAction(): { isBusy: boolean; act: Act } {
  const [isBusy, setBusy] = useState(false);
  const act: Act = async (action, success) => {
    setBusy(true);
    const before = notice.get();
    try {
      const result = await action();
      // `success` may also go to another screen, so it runs in any case.
      const words = typeof success === "function" ? success(result) : success;
      const hasAnotherFailed = notice.get() !== before && notice.get()?.isBad;
      if (hasAnotherFailed) return true;
      if (words) say(words, false);
      else notice.set(null);
      return true;
    } catch (error) {
      say(error instanceof Refusal ? error.message : NO_RESPONSE, true);
      return false;
    } finally {
      setBusy(false);
    }
  };
  return { isBusy, act };
}
