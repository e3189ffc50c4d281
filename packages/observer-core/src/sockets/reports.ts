import type { Socket } from "node:net";
import type { Adapter } from "@fleet/adapters";
import { abridge, createIntake, type Report, type SkipCause } from "@fleet/journal";
import { LIMITS } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { splitLines } from "./lines.js";

export interface ReportSink {
  record(reports: Report[]): void;
  skip(cause: SkipCause): void;
}

function readLine(line: string, intake: ReturnType<typeof createIntake>, now: number): Report | SkipCause {
  const json = parseJson(line);
  if (!json.ok) return json.fault;
  try {
    const report = intake.fromOutside(json.value, "socket", now);
    return report ? abridge(report) : "unusable";
  } catch {
    // An adapter that throws on one line must not end the observer.
    return "unusable";
  }
}

/** Serves a connection to fleet.sock. Nothing is ever written back: it only takes reports. */
export function takeReports(socket: Socket, adapters: readonly Adapter[], sink: ReportSink): void {
  let lines: string[] = [];
  const splitter = splitLines(
    (line) => lines.push(line),
    LIMITS.lineBytes,
    () => sink.skip("too_large"),
  );

  function deliver(): void {
    const intake = createIntake(adapters);
    const now = Date.now();
    const reports: Report[] = [];
    for (const line of lines) {
      const report = readLine(line, intake, now);
      if (typeof report === "string") sink.skip(report);
      else reports.push(report);
    }
    lines = [];
    sink.record(reports);
  }

  socket.on("data", (chunk: Buffer) => {
    splitter.push(chunk);
    deliver();
  });
  socket.on("end", () => {
    splitter.end();
    deliver();
  });
}
