// The observer's own entry point: it runs for days, so it loads neither yargs nor the screens.

import { serveObserver } from "../commands/observer/serve.js";
import { reportFailure } from "../shared/failure.js";

await serveObserver().catch(reportFailure);
process.exit();
