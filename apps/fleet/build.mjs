// Builds dist/: the commands, the hook clients, the phone page, and the notices for all that is bundled in them.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { build } from "tsup";
import { licenceNotices } from "./notices.mjs";

const HOOK_CLIENT = "../../packages/hook-client";
const WEB = "../../packages/web";
/** The dashboard and its actions are built apart. With one error class between them, each knows the other's errors. */
const ERROR = "../../packages/protocol/src/error.ts";
/** It brings in Ink, which the dashboard's first frame doesn't need. */
const KEYBOARD = "../../packages/tui/src/keyboard.tsx";
const bundled = [];

const noteInputs = {
  name: "note-inputs",
  setup(esbuild) {
    esbuild.onEnd(({ metafile }) => {
      bundled.push(...Object.keys(metafile?.inputs ?? {}));
    });
  },
};

const withoutExtension = (path) => path.replace(/\.\w+$/, "");

/** An import of one of these files loads the built file of its name, and is not bundled. */
const builtApart = (...files) => ({
  name: "built-apart",
  setup(esbuild) {
    const apart = files.map((file) => withoutExtension(resolve(file)));
    esbuild.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind !== "entry-point" && apart.includes(withoutExtension(resolve(resolveDir, path)))
        ? { path: `./${basename(path)}`, external: true }
        : undefined,
    );
  },
});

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

const byName = (files) => Object.fromEntries(files.map((file) => [withoutExtension(basename(file)), file]));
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

const FULL = entries("cli", "install-hook-script", "observer", "demo-observer", "start", "dashboard-actions");
const SMALL = entries("fleet", "hook", "quick", "sessions-from-files");
const [DASHBOARD, PAST] = entries("dashboard", "past");

/** One file for each entry, with only what it uses. Shared pieces would have all that any command uses of a package. */
const buildAlone = (files, ...plugins) =>
  build({
    ...shared,
    entry: byName(files),
    splitting: false,
    esbuildPlugins: [noteInputs, ...plugins],
  });

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entry: byName([...FULL, KEYBOARD]), esbuildPlugins: [noteInputs, builtApart(ERROR, DASHBOARD)] }),
  buildAlone(SMALL, builtApart(...FULL, ...SMALL, DASHBOARD, PAST)),
  buildAlone([DASHBOARD], builtApart(...FULL, ERROR, KEYBOARD), lateStringWidth),
  buildAlone([ERROR]),
  // These two load their price list and SQLite only when they need them.
  build({ ...shared, entry: [PAST], esbuildPlugins: [noteInputs, lateStringWidth] }),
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
