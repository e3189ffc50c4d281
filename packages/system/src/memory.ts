let collect: (() => void) | undefined;

/** V8 doesn't know of a cap on the process's memory, and would run into it with the last large input still held. */
export function collectGarbage(): void {
  if (!collect) {
    // Loaded only now, since few runs ever get here.
    process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
    collect = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  }
  collect();
}
