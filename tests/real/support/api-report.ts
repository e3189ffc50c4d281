import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";

/** API Extractor's report on each public import path of a library that is installed in `folder`, by file name. */
export function apiReports(folder: string, scratchFolder: string): [name: string, report: string][] {
  const packageJsonFullPath = join(folder, "package.json");
  const { exports } = JSON.parse(readFileSync(packageJsonFullPath, "utf8"));
  // The built-in adapters all have one type, so one stands for them.
  const entries = Object.entries(exports)
    .filter(([path]) => !/^\.\/internal|\.json$/.test(path))
    .map(([path, target]) => ({
      name: `${path.slice(2).replace("*", "agent") || "index"}.api.md`,
      types: join(folder, (target.import ?? target).types.replace("*", "claude")),
    }));
  const compilerOptions = {
    module: "nodenext",
    strict: true,
    skipLibCheck: true,
    types: ["node"],
    typeRoots: [resolve("node_modules/@types")],
  };
  const configs = entries.map(({ name, types }) =>
    ExtractorConfig.prepare({
      packageJsonFullPath,
      configObjectFullPath: undefined,
      configObject: {
        projectFolder: folder,
        mainEntryPointFilePath: types,
        newlineKind: "lf",
        compiler: { overrideTsconfig: { compilerOptions, files: entries.map((entry) => entry.types) } },
        apiReport: {
          enabled: true,
          reportFileName: name,
          reportFolder: scratchFolder,
          reportTempFolder: join(scratchFolder, "temp"),
          includeForgottenExports: true,
        },
      },
    }),
  );
  const compilerState = CompilerState.create(configs[0]);
  return entries.map(({ name }, index) => {
    const messageCallback = (message) => Object.assign(message, { handled: true });
    Extractor.invoke(configs[index], { localBuild: true, compilerState, messageCallback });
    // Whether a member has a comment is no part of its signature.
    const report = readFileSync(join(scratchFolder, name), "utf8");
    return [name, report.replace(/^ *\/\/ (@public|\(undocumented\)|\(No @packageDoc).*\n/gm, "")];
  });
}
