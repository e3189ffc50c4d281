export { sessionReport } from "./history.js";
export { bold, dim, type Line, span } from "./line.js";
export { paint, paletteOf } from "./paint.js";
export { columns, sessionTable } from "./table.js";
