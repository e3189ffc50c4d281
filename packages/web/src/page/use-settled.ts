import { type RefObject, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";

const SETTLE_MS = 500;

/**
 * False until an element has stood still, with the same `content`, for half a second: a finger that was on its way to
 * something else must not land on it. The user's own scrolling doesn't count as a move.
 */
export function useSettled(element: RefObject<HTMLElement | null>, content: string): boolean {
  const [settledOn, setSettledOn] = useState<string>();
  useLayoutEffect(() => {
    const place = (): { onScreen: string; inPage: string } => {
      const { top = 0, left = 0, width = 0 } = element.current?.getBoundingClientRect() ?? {};
      const rounded = (...pixels: number[]): string => [left, width, ...pixels].map(Math.round).join();
      return { onScreen: rounded(top), inPage: rounded(top + scrollY, document.documentElement.scrollHeight) };
    };
    const wait = (): number => setTimeout(() => setSettledOn(content), SETTLE_MS);
    let [last, timer] = [place(), wait()];
    function note(): void {
      last = place();
    }
    function check(): void {
      const before = last;
      note();
      // A scroll is announced only with the next frame. Until then it shows as a page whose layout hasn't changed.
      if (last.onScreen === before.onScreen || last.inPage === before.inPage) return;
      clearTimeout(timer);
      timer = wait();
      // Render at once, so that no tap can land between the move and the buttons being disabled.
      flushSync(() => setSettledOn(undefined));
    }
    const changes = new MutationObserver(check);
    changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    addEventListener("resize", check);
    addEventListener("scroll", note);
    return () => {
      clearTimeout(timer);
      changes.disconnect();
      removeEventListener("resize", check);
      removeEventListener("scroll", note);
      setSettledOn(undefined);
    };
  }, [element, content]);
  return settledOn === content;
}
