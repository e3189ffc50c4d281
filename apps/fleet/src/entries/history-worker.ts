// Reads transcripts beside the main thread. An added adapter's are read there, where its guard is.

// Compiled schemas parse a line in a fraction of the time. This has to come before any schema is made.
import "zod/compile";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { serveDigests } from "@fleet/conversations";

serveDigests(builtInAdapters);
