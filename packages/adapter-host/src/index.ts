export { addFromSource, replaceAdded } from "./change.js";
export { remedyFor } from "./guard.js";
export { customAdapters } from "./load.js";
export { readAdded } from "./store.js";
export { isBuiltIn, problemOf } from "./trial.js";
