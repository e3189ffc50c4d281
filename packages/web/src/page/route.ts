import { createStore } from "./store.js";

const sessionInAddress = (): string | null => new URLSearchParams(location.hash.slice(1)).get("session");

/** The id of the session that is open. It is in the address, so that the phone's own Back works. */
export const openSession = createStore(sessionInAddress());
// Otherwise Back would restore a scroll position at which other requests may be by now.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => openSession.set(sessionInAddress()));

export const linkTo = (session: string): string => `#${new URLSearchParams({ session })}`;
export const LIST_LINK = "#/";
