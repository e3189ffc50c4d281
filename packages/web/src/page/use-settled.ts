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
    const place = (): string => {
      const box = element.current?.getBoundingClientRect();
      return [box?.top, box?.left, box?.width].map((pixels) => Math.round(pixels ?? 0)).join();
    };
    const wait = (): number => setTimeout(() => setSettledOn(content), SETTLE_MS);
    let [last, timer] = [place(), wait()];
    function note(): void {
      last = place();
    }
    function check(): void {
      if (place() === last) return;
      note();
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
