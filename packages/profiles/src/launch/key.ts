import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { FleetError, type Profile } from "@fleet/protocol";

/** The key command gets the terminal, for a password manager's questions, but not input piped to the agent. */
async function askCommand(name: string, command: string, env: NodeJS.ProcessEnv): Promise<string> {
  const child = spawn("/bin/sh", ["-c", command], { env, stdio: [process.stdin.isTTY ? 0 : "ignore", "pipe", 2] });
  const [output, [code, signal]] = await Promise.all([child.stdout ? text(child.stdout) : "", once(child, "close")]);
  // Password managers print notes on the lines after the secret.
  const key = output.trim().split("\n")[0]?.trim();
  if (code === 0 && key) return key;
  const fault = code === 0 ? "printed nothing" : `failed (${signal ?? `exit code ${code}`})`;
  throw new FleetError(`The key command of profile "${name}" ${fault}.`, {
    hint: "Check that it prints the key in a shell, or change it with `fleet model edit`.",
  });
}

/** A source that yields nothing is an error, or the run would be billed to the user's own login. */
export async function resolveKey(profile: Profile, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const { name, apiKey, apiKeyEnv, apiKeyCommand } = profile;
  if (apiKey?.trim()) return apiKey.trim();
  if (!apiKeyEnv) return apiKeyCommand ? askCommand(name, apiKeyCommand, env) : undefined;
  const key = env[apiKeyEnv]?.trim();
  if (key) return key;
  throw new FleetError(`Profile "${name}" takes its key from ${apiKeyEnv}, which is not set.`, {
    hint: "Export that variable, or change the profile with `fleet model edit`.",
  });
}
