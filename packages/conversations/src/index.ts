export { ConversationReader } from "./reader.js";
export { openTranscript, type Transcript } from "./transcript.js";
