// The observer's own entry point: it runs for days, so it loads neither yargs nor the screens.

import { setFlagsFromString } from "node:v8";
import { serveObserver } from "../commands/observer/serve.js";
import { reportFailure } from "../shared/failure.js";

// V8 would let garbage grow to several times the live heap, as it does while a long transcript is read. The flag is set
// here because on the command line, a Node that no longer knows it would refuse to start.
setFlagsFromString("--heap-growing-percent=60");

await serveObserver().catch(reportFailure);
process.exit();
