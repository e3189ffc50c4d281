// Builds bundles/clients/NAME.cjs for each adapter folder and a generic one for added adapters, and puts
// the notifier for WSL in bundles/vendor.
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { build } from "esbuild";

const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's CommonJS build can't be bundled.
  mainFields: ["module", "main"],
};

rmSync("bundles", { recursive: true, force: true });
const inputs = {};
const imports = readdirSync("../adapters/src/agents").map((name) => [name, `adapter from "@fleet/adapters/${name}"`]);
for (const [name, adapter] of [...imports, ["exec", '{ anyProgram as adapter } from "@fleet/adapters/internal"']]) {
  const { metafile } = await build({
    stdin: {
      contents: `import ${adapter}; import { main } from "./src/client.ts"; export { adapter }; if (require.main === module) main(adapter);`,
      resolveDir: ".",
    },
    outfile: `bundles/clients/${name}.cjs`,
    ...shared,
  });
  inputs[name] = Object.keys(metafile.inputs);
}
const generic = await build({
  ...shared,
  entryPoints: ["src/added-adapter-client.ts"],
  outfile: "bundles/clients/_custom.cjs",
});
inputs._custom = Object.keys(generic.metafile.inputs);
writeFileSync("bundles/inputs.json", JSON.stringify(inputs, null, 2));
const nodeNotifier = dirname(createRequire(import.meta.url).resolve("node-notifier"));
cpSync(`${nodeNotifier}/vendor/snoreToast`, "bundles/vendor/snoreToast", { recursive: true });
