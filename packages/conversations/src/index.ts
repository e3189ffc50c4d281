export { accountOf, knownAccounts } from "./history/accounts.js";
export { type History, openHistory } from "./history/history.js";
export { findKeptSessions, UsageMeter } from "./history/one-session.js";
export { type KeptSession, titleOf } from "./history/sessions.js";
export { serveDigests } from "./history/workers.js";
export { lastLines } from "./last-lines.js";
export { ConversationReader } from "./reader.js";
export { openTranscript, type Transcript } from "./transcript.js";
export { loadPrices } from "./usage/prices.js";
