// `npm run picture` draws the README's pictures from `fleet demo`.
import { writeFileSync } from "node:fs";
import { createScratch } from "../../support/scratch.js";
import { openTerminal } from "../../support/terminal.js";

// The zone in which it is now between two and three in the afternoon. Zones of this kind count westward.
const hoursWest = ((new Date().getUTCHours() + 22) % 24) - 12;
const env = { TZ: `Etc/GMT${hoursWest < 0 ? "" : "+"}${hoursWest}` };

const scratch = createScratch();
try {
  const terminal = await openTerminal(scratch, ["demo"], { columns: 120, rows: 30, env });
  // The last of these comes with the selected session's detail, after the list.
  await terminal.waitFor((screen) =>
    ["site:main", "q quit", "git rebase", "Move the cart", "Guides for"].every((text) => screen.includes(text)),
  );
  writeFileSync(new URL("../../../docs/demo.svg", import.meta.url), terminal.svg());
  terminal.press("6");
  await terminal.waitFor(/^❯6/m);
  terminal.resize(120, 24);
  terminal.press(" ");
  await terminal.waitFor((screen) => ["old JSON files?", "IDLE", "Esc back"].every((text) => screen.includes(text)));
  writeFileSync(new URL("../../../docs/conversation.svg", import.meta.url), terminal.svg());
  terminal.press("q");
  await terminal.exited;
} finally {
  await scratch.dispose();
}
