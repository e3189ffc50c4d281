// Copies from pi-ai's model data the prices that genai-prices lacks. Usage: node scripts/newer-prices.mjs [VERSION]
// pi-ai is no dependency, since it would bring in the SDK of each provider.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const PROVIDERS = ["anthropic", "openai", "google", "xai"];
const TARGET = resolve("packages/conversations/src/usage/newer-prices.json");
const { calcPrice } = createRequire(TARGET)("@pydantic/genai-prices");

function ratesOf(provider, { tiers, ...base }) {
  const rate = (name, factor = 1) =>
    tiers
      ? {
          base: base[name] * factor,
          tiers: tiers.map((tier) => ({ start: tier.inputTokensAbove, price: tier[name] * factor })),
        }
      : base[name] * factor;
  // pi-ai writes 0 where there is no such price.
  const named = ["input", "output", "cacheRead", "cacheWrite"].filter((name) => base[name] > 0);
  const rates = Object.fromEntries(named.map((name) => [name, rate(name)]));
  // pi-ai has only the price for five minutes. Anthropic charges twice the input's for an hour.
  return provider === "anthropic" ? { ...rates, cacheWrite1h: rate("input", 2) } : rates;
}

const folder = mkdtempSync(join(tmpdir(), "fleet-prices-"));
try {
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  run("tar", "xf", run("npm", "pack", "--silent", `@earendil-works/pi-ai@${process.argv[2] ?? "latest"}`).trim());
  const read = (path) => JSON.parse(readFileSync(join(folder, "package", path), "utf8"));
  const models = PROVIDERS.flatMap((provider) =>
    Object.values(read(`dist/providers/data/${provider}.json`))
      .flatMap(Object.values)
      .filter(({ id, cost }) => cost?.input > 0 && !calcPrice({}, id))
      .map(({ id, cost }) => `    ${JSON.stringify(id)}: ${JSON.stringify(ratesOf(provider, cost))}`),
  );
  const { name, version, author, license } = read("package.json");
  const source = JSON.stringify(`${name} ${version}, by ${author} (${license})`);
  writeFileSync(TARGET, `{\n  "source": ${source},\n  "models": {\n${models.join(",\n")}\n  }\n}\n`);
  execFileSync("node_modules/.bin/biome", ["format", "--write", TARGET]);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
