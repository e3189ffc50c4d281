// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { refuseIfKept } from "./client/kept-observer.js";
export { readerThrough } from "./client/session-reader.js";
export { connectAndUpgrade } from "./client/upgrade.js";
export { replaceHost } from "./hosts/file.js";
export { greeting, openLink } from "./hosts/ssh.js";
export { workingFolder } from "./store/select.js";
