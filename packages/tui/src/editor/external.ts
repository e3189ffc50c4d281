import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FleetError } from "@fleet/protocol";

/** The text after the user's own editor has had it. That program must have the terminal. */
export async function editExternally(text: string): Promise<string> {
  const command = process.env.VISUAL || process.env.EDITOR || "vi";
  const folder = await mkdtemp(join(tmpdir(), "fleet-reply-"));
  const file = join(folder, "reply.md");
  try {
    await writeFile(file, text, { mode: 0o600 });
    // The variable may hold arguments, as in `code --wait`.
    const [code] = await once(spawn("/bin/sh", ["-c", `${command} "$1"`, "sh", file], { stdio: "inherit" }), "exit");
    if (code !== 0)
      throw new FleetError(`\`${command}\` failed, so the reply is as it was.`, { hint: "Check $EDITOR." });
    return new TextDecoder()
      .decode(await readFile(file))
      .replaceAll("\r\n", "\n")
      .trimEnd();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
