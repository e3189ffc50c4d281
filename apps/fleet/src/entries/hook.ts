// `fleet hook`, which agents wait for. Nothing that this file imports may bring in zod or yargs.

import { runManualHook } from "@fleet/hook-client/internal";
import { ensureHookScript } from "../shared/hook-script.js";

export const hook = (args: string[]): Promise<void> => runManualHook(args, ensureHookScript);
