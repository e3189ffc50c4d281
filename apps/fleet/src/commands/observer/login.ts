import { FleetError, printable } from "@fleet/protocol";
import { disableAtLogin, enableAtLogin, lacksSystemd, loginFile } from "@fleet/setup";
import { canAsk, confirm } from "../../shared/confirm.js";
import { paths, place } from "../../shared/context.js";
import { command, connectOrStart } from "../../shared/observer.js";

export async function enable({ yes, dryRun }: { yes?: boolean; dryRun?: boolean }): Promise<void> {
  const file = loginFile(paths, place, command);
  console.error(printable(`${file.path}:\n`));
  console.log(printable(file.text));
  if (dryRun) return;
  if (!yes && !canAsk()) throw new FleetError("Nothing was changed.", { hint: "Add --yes to agree.", exitCode: 2 });
  if (!yes && !(await confirm("Install it?"))) throw new FleetError("Nothing was changed.");
  await enableAtLogin(file);
  (await connectOrStart()).close();
  console.error(
    lacksSystemd(place)
      ? "The observer runs, and the unit is installed. But no systemd runs for your user, so nothing may start it.\nTo be sure, put `fleet observer start` in your shell's login file."
      : "The observer runs, and will start at each login.",
  );
}

export async function disable(): Promise<void> {
  const wasOn = await disableAtLogin(loginFile(paths, place, command));
  console.error(wasOn ? "The observer will no longer start at login." : "The observer wasn't set to start at login.");
}
