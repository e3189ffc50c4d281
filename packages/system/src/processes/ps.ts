import { homedir } from "node:os";
import { type Asking, type Call, Calls } from "./calls.js";
import { PsRows } from "./ps-rows.js";
import type { ProcessSource } from "./source.js";

/** A process seldom changes its folder or its variables. */
const FACT_LASTS_MS = 10_000;
/** Scans take about this share of the time, within these bounds. */
const SCAN_SHARE = 0.004;
const [SHORTEST_SCAN_LIFE_MS, LONGEST_SCAN_LIFE_MS] = [900, 4900];

type Answers = Map<number, string[]>;

const unescaped = (name: string): string =>
  name.replace(/(?:\\x[0-9a-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll("\\x", ""), "hex").toString());

/** `lsof -F` prints a line `pPID`, and then `nNAME` for each file. */
function parseLsof(output: string): Answers {
  const parts = output.split(/^p(?=\d+$)/m).slice(1);
  return new Map(parts.map((part) => [Number.parseInt(part, 10), part.match(/(?<=^n)\/.*$/gm)?.map(unescaped) ?? []]));
}

const parseLines = (output: string): Answers =>
  new Map([...output.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid, rest = ""]) => [Number(pid), [rest]]));

/** `ps`, `lsof` and `stty`, for systems without /proc, such as macOS. */
export function psSource(): (asking: () => Asking) => ProcessSource {
  const calls = new Calls();
  const rows = new PsRows(calls);
  const facts = new Map<string, { askedAt: number; lines: string[] }>();
  const keyOf = (kind: string, pid: number): string => `${kind} ${pid} ${rows.known().get(pid)?.info.start}`;

  function ask(asking: Asking, kind: string, pids: number[], argv: Call["argv"], parse: (output: string) => Answers) {
    function take(output: string, askedAt: number): boolean {
      const answers = parse(output);
      for (const key of facts.keys()) if (!rows.known().has(Number(key.split(" ")[1]))) facts.delete(key);
      for (const pid of pids) facts.set(keyOf(kind, pid), { askedAt, lines: answers.get(pid) ?? [] });
      return answers.has(process.pid) || kind === "terminal";
    }
    calls.make(asking, { argv, take });
  }

  /** One call also answers for the other processes of the same program, which are likely to be asked about next. */
  function factOf(asking: Asking, kind: string, pid: number, argv: Call["argv"], parse: (output: string) => Answers) {
    const since = kind === "files" ? asking.since : performance.now() - FACT_LASTS_MS;
    if ((facts.get(keyOf(kind, pid))?.askedAt ?? Number.NEGATIVE_INFINITY) < since) {
      const program = rows.known().get(pid)?.info.argv[0];
      const alike = [...rows.known().values()].filter(
        (row) => row.isOwn && row.terminal && row.info.argv[0] === program,
      );
      const pids = [...new Set([pid, ...alike.map(({ info }) => info.pid)])];
      ask(asking, kind, pids, [...argv, "-p", [process.pid, ...pids].join(",")], parse);
    }
    return facts.get(keyOf(kind, pid))?.lines;
  }

  function environment(asking: Asking, pid: number): string[] {
    const [row] = rows.of(asking, [pid]);
    if (!row?.isOwn) return [];
    const lines = factOf(asking, "variables", pid, ["ps", "eww", "-o", "pid=", "-o", "command="], parseLines);
    if (!lines) return [];
    const entries = (lines[0] ?? "")
      .slice(row.command.trimEnd().length)
      .split(/ (?=\w+=)/)
      .slice(1);
    if (entries.length > 0) return entries;
    // Apple's `ps` shows none for a process that has set its title, nor for the system's own shells.
    const inherited = environment(asking, row.info.parent);
    return inherited.length > 0 ? inherited : [`HOME=${homedir()}`];
  }

  function readsKeys(asking: Asking, pid: number): boolean {
    const terminal = rows.known().get(pid)?.terminal;
    const isRaw = (): boolean => facts.get(keyOf("terminal", pid))?.lines.includes("-icanon") ?? false;
    const askedAt = facts.get(keyOf("terminal", pid))?.askedAt ?? Number.NEGATIVE_INFINITY;
    if (terminal && !isRaw() && askedAt < asking.since) {
      const argv: Call["argv"] = ["stty", process.platform === "darwin" ? "-f" : "-F", terminal, "-a"];
      ask(asking, "terminal", [pid], argv, (output) => new Map([[pid, output.split(/\s/)]]));
    }
    return isRaw();
  }

  return (asking) => ({
    // procps rounds both the time of the boot and the time since then.
    startPrecision: 2000,
    scanLifetime: () => Math.min(LONGEST_SCAN_LIFE_MS, Math.max(SHORTEST_SCAN_LIFE_MS, rows.quickestScan / SCAN_SHARE)),
    list: () => rows.all(asking()).flatMap(({ isOwn, info }) => (isOwn ? info.pid : [])),
    read: (pids) => rows.of(asking(), pids).flatMap(({ isZombie, info }) => (isZombie ? [] : info)),
    isUnknown: (pid) => !rows.known().has(pid),
    childrenOf: (pid) => rows.all(asking()).flatMap(({ info }) => (info.parent === pid ? info.pid : [])),
    environment: (pid) => environment(asking(), pid),
    folderOf: (pid) => factOf(asking(), "folder", pid, ["lsof", "-w", "-Fn", "-a", "-d", "cwd"], parseLsof)?.[0],
    openFiles: (pid) => factOf(asking(), "files", pid, ["lsof", "-w", "-Fn", "-nP"], parseLsof) ?? [],
    terminalOf: (pid) => rows.of(asking(), [pid])[0]?.terminal,
    readsKeys: (pid) => readsKeys(asking(), pid),
    failures: () => calls.failures(),
  });
}
