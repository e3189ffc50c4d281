import { plural } from "@fleet/presentation";
import { Starter } from "@fleet/profiles";
import { FleetError } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { detachedTmux, openerHere } from "@fleet/terminals/internal";
import { lostSessionTable } from "@fleet/tui/internal/text";
import { canAsk, confirm } from "../../shared/confirm.js";
import { startContext } from "../../shared/context.js";
import { checkEnabled, withObserver } from "../../shared/control.js";
import { printLines } from "../../shared/output.js";
import { tell } from "../../shared/pick-profile.js";

export function restoreSessions({ dryRun, yes }: { dryRun?: boolean; yes?: boolean }): Promise<void> {
  return withObserver(async (connection) => {
    const starter = new Starter(startContext(), connection);
    const lost = await starter.lost();
    if (lost.length === 0) return tell("There is nothing to restore. `fleet history` lists every past session.");
    printLines(lostSessionTable(lost, process.stdout.columns));
    if (dryRun) return;
    checkEnabled();
    const opener = openerHere() ?? detachedTmux;
    if (!yes && !canAsk()) throw new FleetError("Nothing was restored.", { hint: "Add --yes to agree.", exitCode: 2 });
    if (!yes && !(await confirm(`Resume ${plural(lost.length, "session")}, each in ${opener.place}?`)))
      throw new FleetError("Nothing was restored.");
    for (const { session, notes, error } of await starter.restore(lost, opener)) {
      const remedy = `Try \`fleet resume ${session.id}\`.`;
      tell(error ? `${session.name} was not restored. ${messageOf(error)} ${remedy}` : `Restored ${session.name}.`);
      for (const note of notes) tell(note);
      if (error) process.exitCode = 1;
    }
  });
}
