import type { ConversationItem } from "@fleet/protocol";
import { useLayoutEffect, useRef } from "react";

/** This near the end still counts as at it. */
const SLACK_PIXELS = 24;

const end = (): number => document.documentElement.scrollHeight - innerHeight;

/** Where the page stands when an element is just below the bar. */
const topOf = (element: Element): number =>
  scrollY +
  element.getBoundingClientRect().top -
  (document.querySelector("header")?.getBoundingClientRect().bottom ?? 0) -
  8;

/**
 * Opens a conversation at the start of its last answer. From then on it follows new text while the user is at the end,
 * and keeps their place when earlier text is added. It never scrolls past the start of a request. `below` changes
 * whenever what follows the conversation does.
 */
export function useFollow(items: readonly ConversationItem[], isLoaded: boolean, below: string): void {
  const state = useRef({ isFollowing: true, hasOpened: false, fromEnd: 0, ids: [] as (string | undefined)[] });

  useLayoutEffect(() => {
    function note(): void {
      state.current.fromEnd = end() - scrollY;
      if (state.current.hasOpened) state.current.isFollowing = state.current.fromEnd < SLACK_PIXELS;
    }
    // Opening a fold moves the end away with no scrolling.
    const events = ["scroll", "toggle"];
    for (const event of events) addEventListener(event, note, true);
    return () => {
      for (const event of events) removeEventListener(event, note, true);
    };
  }, []);

  useLayoutEffect(() => {
    const { isFollowing, hasOpened, fromEnd, ids } = state.current;
    const [first, last] = [items[0]?.id, items.at(-1)?.id];
    const request = document.querySelector(".request:not(.sent)");
    const answer =
      !hasOpened && items.at(-1)?.type === "answer" ? [...document.querySelectorAll(".answer")].at(-1) : undefined;
    const start = request ?? answer;
    if (hasOpened && first !== ids[0] && last === ids[1]) scrollTo(0, end() - fromEnd);
    else if (isFollowing) scrollTo(0, Math.max(scrollY, start ? topOf(start) : end()));
    state.current = {
      isFollowing: !isLoaded || end() - scrollY < SLACK_PIXELS,
      hasOpened: isLoaded,
      fromEnd: end() - scrollY,
      ids: [first, last],
    };
  }, [items, isLoaded, below]);
}
