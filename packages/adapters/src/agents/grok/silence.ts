import { join } from "node:path";
import { takeOption } from "../../helpers/index.js";
import type { Silence } from "../../hook-setup.js";
import { folder } from "./hooks.js";

const remedy: NonNullable<Silence["remedy"]> = ({ inbox, place }) =>
  `Use a sandbox profile with read_write = [${JSON.stringify(inbox)}], in ${join(folder(place), "sandbox.toml")}.`;

export const silence: Silence = {
  reportsAtStart: true,
  cause(process) {
    const profile = takeOption(process.argv, "--sandbox").values.at(-1) ?? "off";
    return profile === "off" ? undefined : { problem: "its sandbox blocks its hooks", remedy: remedy(process) };
  },
  remedy: (process) => `Its sandbox may block its hooks. ${remedy(process)}`,
};
