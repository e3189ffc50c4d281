let collect: (() => void) | undefined;

/** V8 doesn't know of a memory limit on the process, and could hit it before freeing the last large input. */
export function collectGarbage(): void {
  if (!collect) {
    // Loaded only now, since few runs ever get here.
    process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
    collect = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  }
  collect();
}
