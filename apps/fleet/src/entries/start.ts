// `fleet new` and `fleet resume`, which need none of yargs.

import { startFromWords } from "../commands/start/words.js";
import { reportFailure } from "../shared/failure.js";

export const runStart = (args: string[]): Promise<void> => (async () => startFromWords(args))().catch(reportFailure);
