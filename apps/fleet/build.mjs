// Builds dist/: the commands, the hook clients, the phone page, and the notices for all that is bundled in them.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { build } from "tsup";
import { licenceNotices } from "./notices.mjs";

const HOOK_CLIENT = "../../packages/hook-client";
const WEB = "../../packages/web";
const bundled = [];

const noteInputs = {
  name: "note-inputs",
  setup(esbuild) {
    esbuild.onEnd(({ metafile }) => {
      bundled.push(...Object.keys(metafile?.inputs ?? {}));
    });
  },
};

/** An entry that another one imports at run time is the built file beside it. */
const loadBuiltEntries = {
  name: "load-built-entries",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^\./ }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path: `./${basename(path)}`, external: true } : undefined,
    );
  },
};

/** Loading string-width takes as long as starting Node, and most text is measured without it. */
const lateStringWidth = {
  name: "late-string-width",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^string-width$/ }, ({ kind, path, resolveDir }) =>
      kind === "import-statement" ? { path, namespace: "late", pluginData: resolveDir } : undefined,
    );
    esbuild.onLoad({ filter: /./, namespace: "late" }, ({ pluginData: resolveDir }) => ({
      contents: 'export default (...args) => require("string-width").default(...args);',
      resolveDir,
    }));
  },
};

const entries = (...names) => names.map((name) => `src/entries/${name}.ts`);

const shared = {
  config: false,
  outDir: "dist/bin",
  format: "esm",
  target: "node20",
  shims: true,
  minify: true,
  // Ink imports it only when it is being debugged.
  external: ["react-devtools-core"],
  env: { NODE_ENV: "production" },
  // For the CommonJS libraries in the bundle.
  banner: { js: 'const require = process.getBuiltinModule?.("node:module").createRequire(import.meta.url);' },
  esbuildPlugins: [noteInputs],
  esbuildOptions(options) {
    // jsonc-parser's CommonJS build can't be bundled.
    options.alias = { "jsonc-parser": "jsonc-parser/lib/esm/main.js" };
  },
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  // Built apart and in one piece each, so that none loads what only the other commands need.
  build({
    ...shared,
    entry: entries("fleet", "hook", "quick"),
    splitting: false,
    esbuildPlugins: [noteInputs, loadBuiltEntries],
  }),
  build({
    ...shared,
    entry: entries("cli", "install-hook-script", "observer", "demo-observer", "sessions-from-files", "start"),
  }),
  // Shared pieces would have all that any command uses of a package. Apart, these get only what they use.
  build({ ...shared, entry: entries("past"), esbuildPlugins: [noteInputs, lateStringWidth] }),
  build({ ...shared, entry: entries("history-worker") }),
]);

const shipped = { recursive: true, filter: (path) => basename(path) !== "inputs.json" };
cpSync(`${HOOK_CLIENT}/bundles`, "dist", shipped);
cpSync(`${WEB}/bundles`, "dist/page", shipped);
// SQLite's loader looks for this file beside itself.
const conversations = createRequire(resolve("../../packages/conversations/package.json"));
cpSync(conversations.resolve("@sqlite.org/sqlite-wasm/sqlite3.wasm"), "dist/bin/sqlite3.wasm");
for (const folder of [HOOK_CLIENT, WEB]) {
  const inputs = Object.values(JSON.parse(readFileSync(`${folder}/bundles/inputs.json`, "utf8"))).flat();
  bundled.push(...inputs.map((path) => resolve(folder, path)));
}
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(bundled));
