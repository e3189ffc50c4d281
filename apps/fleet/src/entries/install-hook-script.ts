import { installRuntime } from "@fleet/hook-client/internal";
import { paths, runtime } from "../shared/context.js";

/** For hooks set up by hand. A separate bundle, so that `fleet hook` loads the adapters only to install the script. */
export const installHookScript = (): void => installRuntime(paths, runtime);
