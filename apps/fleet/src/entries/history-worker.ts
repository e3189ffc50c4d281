// Reads transcripts beside the main thread. An added adapter's are read there, where its guard is.

import { builtInAdapters } from "@fleet/adapters/built-in";
import { serveDigests } from "@fleet/conversations";

serveDigests(builtInAdapters);
