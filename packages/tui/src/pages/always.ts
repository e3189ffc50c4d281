import { savedIn } from "@fleet/presentation";
import type { AlwaysRule } from "@fleet/protocol";
import { revealHidden } from "@fleet/protocol/internal";
import { MAY_BE_HELD } from "../held-keys.js";
import type { App, Page } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, indented } from "../text/line.js";
import { paragraph, verbatim } from "../text/wrap.js";

/** Shows the rule that `Y` would save, and where, and asks once more. */
export function alwaysPage(app: App, always: AlwaysRule, onYes: () => unknown): Page {
  const scroller = new Scroller();
  function agree(): unknown {
    if (!scroller.hasShownAll) return scroller.showUnseen();
    // The Y that opened this page may still be down, with Shift let go.
    if (app.heldKeys.mayBeHeld) return app.say(MAY_BE_HELD);
    app.back();
    return onYes();
  }
  return {
    title: () => [bold("Allow this, and don't ask again?")],
    body: ({ width, height }) =>
      scroller.view(
        [
          ...paragraph("The agent will do all that this rule covers without asking:", width - 1, 1),
          [],
          ...indented(verbatim(revealHidden(always.rule), width - 4, { bold: true, colour: "yellow" }), 3),
          [],
          ...paragraph(savedIn(always), width - 1, 1),
        ],
        width,
        height,
      ),
    bindings: () => [
      {
        // Just after Y, a y could be that key held down, so the one on offer is another.
        keys: ["s", "y"],
        hint: ["s", "allow and save"],
        run: ({ inBurst }) => inBurst || app.heldKeys.isRepeating || agree(),
      },
      { keys: ["n"], hint: ["n", "no"], run: app.back },
      ...scroller.bindings(),
    ],
  };
}
