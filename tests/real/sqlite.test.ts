import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { loadSqlite } from "../../packages/conversations/src/sqlite.js";
import { testHome } from "../support/test-home.js";

/** A real SQLite that keeps the database open, as an agent does. */
function writer(scratch) {
  const path = scratch.path("live.db");
  const child = spawn("sqlite3", [path], { env: scratch.env });
  scratch.defer(() => child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  async function run(sql: string) {
    output = "";
    child.stdin.write(`${sql}\nselect 'over';\n`);
    while (!output.includes("over")) await once(child.stdout, "data");
    return output;
  }
  return { path, run };
}

test("it reads what is only in the log, and not an open transaction, and changes no file", async () => {
  const scratch = testHome();
  const { path, run } = writer(scratch);
  const query = await loadSqlite();
  await run("pragma journal_mode = wal; create table t (v); insert into t values ('日本'); pragma cache_size = 1;");
  await run("begin; insert into t select zeroblob(900) from generate_series(1, 500);");
  const stamps = () =>
    readdirSync(scratch.home).map((name) => [name, statSync(scratch.path(name), { bigint: true }).ctimeNs]);
  const before = stamps();
  expect(statSync(path).size).toBe(4096);
  expect(query(path, "select v from t where v <> ?", "")).toEqual([{ v: "日本" }]);
  expect(() => query(path, "delete from t")).toThrow(/readonly/);
  expect(stamps()).toEqual(before);

  await run("commit; pragma wal_checkpoint(truncate);");
  expect(query(path, "select count(*) as count from t")).toEqual([{ count: 501 }]);
  scratch.write("text.db", "This is no database, whatever its name says.");
  expect(() => query(scratch.path("text.db"), "select * from t")).toThrow(/not a database/);
});

test("beside a writer that checkpoints, it never sees half a transaction and never blocks it", async () => {
  const { path, run } = writer(testHome());
  const query = await loadSqlite();
  await run(
    "pragma journal_mode = wal; pragma synchronous = off; pragma wal_autocheckpoint = 400; create table t (v, pad); insert into t select 0, zeroblob(900) from generate_series(1, 200);",
  );
  let output: string | undefined;
  run("update t set v = v + 1, pad = randomblob(900);\n".repeat(1500)).then((text) => (output = text));
  while (output === undefined) {
    await new Promise(setImmediate);
    try {
      const rows = query(path, "select distinct v from t");
      expect(rows).toHaveLength(1);
    } catch (error) {
      expect(error.message).toMatch(/kept changing/);
    }
  }
  expect(output).toBe("over\n");
  expect(query(path, "select distinct v from t")).toEqual([{ v: 1500 }]);
});
