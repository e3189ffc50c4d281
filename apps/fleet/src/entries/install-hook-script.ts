import { installRuntime } from "@fleet/hook-client/internal";
import { paths, runtime } from "../shared/context.js";

/** For hooks that were set up by hand. It is built apart from `fleet hook`, which needs the adapters only this once. */
export const installHookScript = (): void => installRuntime(paths, runtime);
