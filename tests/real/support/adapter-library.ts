import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

/** Gives an adapter's folder the `@fleet/adapters` and the `zod` of a checkout, as `npm install` would, with no network. */
export async function packAdapterLibrary(checkout: string, adapter: string) {
  const { build } = createRequire(resolve(checkout, "packages/hook-client/package.json"))("esbuild");
  const sources = { "@fleet/adapters": "./src/index.ts", zod: "zod" };
  rmSync(join(adapter, "node_modules"), { recursive: true, force: true });
  for (const [name, source] of Object.entries(sources)) {
    const folder = join(adapter, "node_modules", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name, type: "module", exports: "./index.js" }));
    await build({
      stdin: { contents: `export * from "${source}";`, resolveDir: resolve(checkout, "packages/adapters") },
      outfile: join(folder, "index.js"),
      bundle: true,
      format: "esm",
      platform: "node",
      mainFields: ["module", "main"],
      external: name === "zod" ? [] : ["zod"],
    });
  }
}
