import { inspectModels, problemsOf } from "@fleet/profiles";
import { diagnose } from "@fleet/setup";
import manifest from "../../../package.json" with { type: "json" };
import { launchable, paths, place, runtime } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";
import { doctorReport } from "./report.js";

export async function runDoctor(json = false): Promise<void> {
  const modelProblems = (): string[] => problemsOf(inspectModels(paths), launchable());
  const findings = await diagnose({ paths, place, runtime }, manifest.version, modelProblems);
  const ok = findings.every(({ level }) => level !== "fault");
  if (json) printJson({ ok, version: manifest.version, findings });
  else printLines(doctorReport(findings, place.home, Math.min(process.stdout.columns || 80, 100)));
  if (!ok) process.exitCode = 1;
}
