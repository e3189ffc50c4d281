// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { findCaller } from "./caller.js";
export { attachedTerminalOf } from "./tmux/attached-terminal.js";
export { showInTmux } from "./tmux/messages.js";
export { listPanes, type Pane, paneAddress, readPanes } from "./tmux/panes.js";
export { pasteIfUnchanged, pressIfUnchanged, runsInPane } from "./tmux/typing.js";
export { type PaneView, viewPanes } from "./tmux/views.js";
