export { type Reading, readSessions } from "./client/read-files.js";
export { type Observer, type ObserverOptions, startObserver } from "./runtime/observer.js";
