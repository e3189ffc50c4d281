export { forwarderScript } from "./forwarder.js";
export { inUrl, isLoopback } from "./server/guards.js";
export type { Starts } from "./server/starts.js";
export { stopWebServer, syncWebServer } from "./service.js";
export { newSecret, readWebSettings, saveWebSettings } from "./settings.js";
