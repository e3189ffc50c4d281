import { createStore } from "./store.js";

/** Which screen is open. It is in the address, so that the phone's own Back works. */
interface Route {
  session: string | null;
  showsChanges: boolean;
  isNewTask: boolean;
  /** In the history: what is searched for, or in a past session the words to open it at. */
  search: string | null;
}

function routeInAddress(): Route {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return {
    session: parameters.get("session"),
    showsChanges: parameters.get("view") === "changes",
    isNewTask: parameters.get("view") === "new",
    search: parameters.get("history"),
  };
}

export const route = createStore(routeInAddress());

// Otherwise Back would restore a scroll position at which other requests may be by now.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  // Each screen starts at its top.
  scrollTo(0, 0);
  route.set(routeInAddress());
});

export const linkTo = (session: string, view?: "changes"): string =>
  `#${new URLSearchParams({ session, ...(view && { view }) })}`;
export const LIST_LINK = "#/";
export const NEW_TASK_LINK = "#view=new";
export const historyLink = (search: string, session?: string): string =>
  `#${new URLSearchParams({ history: search, ...(session && { session }) })}`;
