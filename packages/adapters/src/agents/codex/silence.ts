import { join } from "node:path";
import type { Silence } from "../../hook-setup.js";
import { folder } from "./hooks.js";

export const silence: Silence = { promptLog: ({ place }) => join(folder(place), "history.jsonl") };
