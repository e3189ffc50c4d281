import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const PREAMBLE = `fleet includes code of the packages below, each under its own licence.

vendor/ holds SnoreToast (https://github.com/KDE/snoretoast) as node-notifier ships it, unchanged. Its licence is
vendor/snoreToast/LICENSE.`;

function licenceText(folder, { license, author }) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  if (files.length > 0) return files.map((name) => readFileSync(join(folder, name), "utf8").trim()).join("\n\n");
  // Some packages have the text only in their README, and some only name the licence.
  const readme = readdirSync(folder).find((name) => /^readme/i.test(name));
  const inReadme =
    readme && /^.*Copyright[\s\S]*?IN\sTHE\sSOFTWARE\./m.exec(readFileSync(join(folder, readme), "utf8"));
  if (inReadme) return inReadme[0];
  // The text of this licence is the same for every work, and TypeScript has a copy.
  if (license === "Apache-2.0")
    return readFileSync(new URL("../../node_modules/typescript/LICENSE.txt", import.meta.url), "utf8").trim();
  if (license !== "MIT") throw new Error(`${folder} has no licence text to ship.`);
  const terms = readFileSync(new URL("../../LICENSE", import.meta.url), "utf8").replace(/^[\s\S]*?(?=Permission)/, "");
  return `Copyright (c) ${author?.name ?? author ?? "its authors"}\n\n${terms.trim()}`;
}

function noticeOf(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const licence = manifest.license ? ` (${manifest.license})` : "";
  return `${manifest.name} ${manifest.version}${licence}\n\n${licenceText(folder, manifest)}`;
}

/** The licence of every package that one of these files belongs to. */
export function licenceNotices(files) {
  const folders = files.flatMap((file) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(resolve(file))?.[0] ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return `${[PREAMBLE, ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
