// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { findCaller } from "./caller.js";
export { openerHere } from "./open.js";
export type { Opener } from "./terminal.js";
export { attachedTerminalOf } from "./tmux/attached-terminal.js";
export { showInTmux } from "./tmux/messages.js";
export { listPanes, type Pane, paneAddress, readPanes } from "./tmux/panes.js";
export { pasteIfUnchanged, pressIfUnchanged, runsInPane } from "./tmux/typing.js";
export { type PaneView, viewPanes } from "./tmux/views.js";
export { detachedTmux } from "./tmux/windows.js";
