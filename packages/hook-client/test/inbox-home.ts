import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureHome } from "@fleet/system";
import { testHome } from "../../../tests/support/test-home.js";
import { formatInboxFile, type InboxHeader } from "../../journal/src/inbox/format.js";
import { fleetPaths } from "../src/index.js";

/** A scratch home whose inbox the test fills itself. */
export function inboxHome() {
  const scratch = testHome();
  const paths = fleetPaths(scratch.env);
  ensureHome(paths);
  let slot = 0;
  function put(input: string, { at, ...fields }: Partial<InboxHeader> & { at?: number } = {}) {
    const header = { tool: "claude", event: undefined, ppid: null, pid: null, env: { HOME: scratch.home }, ...fields };
    const path = join(paths.inbox, String(++slot));
    writeFileSync(path, formatInboxFile(header, input));
    if (at !== undefined) utimesSync(path, at / 1000, at / 1000);
    return path;
  }
  return { scratch, paths, put };
}
