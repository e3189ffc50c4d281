export { changesFooting, fileHeading, fileListLines, hunkLines } from "./changes.js";
export { callDetails, callHeading, speakerLine, textLines, type Voice } from "./conversation.js";
export { sessionReport } from "./history.js";
export { bold, dim, indented, type Line, span } from "./line.js";
export { paint, paletteOf } from "./paint.js";
export { pastSessionTable } from "./past-sessions.js";
export { columns, sessionTable } from "./table.js";
export { usageTable } from "./usage.js";
export { verbatim } from "./wrap.js";
