import { statSync } from "node:fs";
import type { TranscriptFiles } from "@fleet/adapters";
import { readRange, unlessUnavailable } from "@fleet/system";
import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";

// SQLite's own WebAssembly build runs on Node 20 and needs no compiler. It is given a file system that can only read
// and takes no lock, so it can neither change an agent's database nor hold the agent up.

const VFS = "read-only";
const ATTEMPTS = 5;
/** Its salts change when the log starts over. */
const WAL_HEADER_BYTES = 32;

export type Query = TranscriptFiles["query"];

function installReadOnlyVfs({ capi, wasm, vfs }: Sqlite3Static): void {
  const paths = new Map<number, string>();
  const pathOf = (file: number): string => paths.get(file) ?? "";
  const sizeOf = (path: string): number => unlessUnavailable(() => statSync(path).size) ?? 0;
  function give(pointer: number, value: number, type: "i32" | "i64" = "i32"): number {
    wasm.poke(pointer, value, type);
    return capi.SQLITE_OK;
  }
  const io = Object.assign(new capi.sqlite3_io_methods(), { $iVersion: 1 });
  const { sizeof } = new capi.sqlite3_file().structInfo;
  const struct = Object.assign(new capi.sqlite3_vfs(), { $iVersion: 1, $szOsFile: sizeof, $mxPathname: 4096 });
  // Each method needs a function of its own, since a function is bound to one signature.
  vfs.installVfs({
    io: {
      struct: io,
      methods: {
        xRead(file, target, length, offset) {
          const bytes = unlessUnavailable(() => readRange(pathOf(file), Number(offset), length)) ?? Buffer.alloc(0);
          wasm
            .heap8u()
            .fill(0, target, target + length)
            .set(bytes, target);
          return bytes.length < length ? capi.SQLITE_IOERR_SHORT_READ : capi.SQLITE_OK;
        },
        xFileSize: (file, size) => give(size, sizeOf(pathOf(file)), "i64"),
        xClose: (file) => (paths.delete(file) ? capi.SQLITE_OK : capi.SQLITE_IOERR_CLOSE),
        xWrite: () => capi.SQLITE_READONLY,
        xTruncate: () => capi.SQLITE_READONLY,
        xSync: () => capi.SQLITE_OK,
        xLock: () => capi.SQLITE_OK,
        xUnlock: () => capi.SQLITE_OK,
        xCheckReservedLock: (_, isLocked) => give(isLocked, 0),
        xFileControl: () => capi.SQLITE_NOTFOUND,
        xSectorSize: () => 0,
        xDeviceCharacteristics: () => 0,
      },
    },
    vfs: {
      struct,
      name: VFS,
      methods: {
        xOpen(_, name, file, flags, givenFlags) {
          paths.set(file, wasm.cstrToJs(name) ?? "");
          if (givenFlags) give(givenFlags, flags);
          return give(file, io.pointer ?? 0);
        },
        xAccess: (_, name, __, exists) => give(exists, Number(sizeOf(wasm.cstrToJs(name) ?? "") > 0)),
        xFullPathname: (_, name, room, target) =>
          wasm.cstrncpy(target, name, room) < room ? capi.SQLITE_OK : capi.SQLITE_CANTOPEN,
        xDelete: () => capi.SQLITE_READONLY,
      },
    },
  });
}

/** Changes when a checkpoint rewrites the database or its log, and not when the agent only adds to the log. */
function checkpointOf(path: string): string {
  const { size, mtimeNs } = statSync(path, { bigint: true });
  return `${size} ${mtimeNs} ${unlessUnavailable(() => readRange(`${path}-wal`, 0, WAL_HEADER_BYTES).toString("hex"))}`;
}

function select({ oo1 }: Sqlite3Static, path: string, sql: string, values: (string | number)[]): unknown[] {
  const database = new oo1.DB({ filename: path, flags: "r", vfs: VFS });
  try {
    // In this mode SQLite indexes the log in its own memory, and leaves the shared `-shm` file alone.
    database.exec("pragma locking_mode = exclusive; pragma temp_store = memory");
    return database.selectObjects(sql, values.length > 0 ? values : undefined);
  } finally {
    database.close();
  }
}

async function load(): Promise<Query> {
  const sqlite = await (await import("@sqlite.org/sqlite-wasm")).default();
  // It would print each failure, besides throwing it.
  Object.assign(sqlite.config, { warn() {}, error() {} });
  installReadOnlyVfs(sqlite);
  // With no lock, a checkpoint can move pages under a query. What it then returned or threw doesn't count.
  return (path, sql, ...values) => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const before = checkpointOf(path);
      try {
        const rows = select(sqlite, path, sql, values);
        if (checkpointOf(path) === before) return rows;
      } catch (error) {
        if (checkpointOf(path) === before) throw error;
      }
    }
    throw new Error("the database kept changing while it was read");
  };
}

let loaded: Promise<Query> | undefined;

/** It costs about 25 MB, so it is loaded only for an adapter that needs it. */
export const loadSqlite = (): Promise<Query> => (loaded ??= load());
