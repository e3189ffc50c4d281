import { execWithRow } from "@fleet/profiles";
import { ensureHookScript } from "../../shared/hook-script.js";

export async function runWithRow(program: string, args: string[], title: string | undefined): Promise<void> {
  const warn = (message: string): void => console.error(`fleet: ${message}`);
  process.exitCode = await execWithRow(program, args, { title, findScript: ensureHookScript, warn });
}
