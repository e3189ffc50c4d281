import { selectSession, withSessions } from "@fleet/observer-core/client";
import { sessionReport } from "@fleet/tui/internal/text";
import { sources } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";

const NO_OBSERVER = "No observer runs, so nothing can be answered. Run `fleet observer start`.";

export function showSession(selector: string, json = false): Promise<void> {
  return withSessions(sources, async (source) => {
    const detail = await source.detail(selectSession(source.sessions, selector).id);
    if (json || !detail) return printJson(detail);
    const requests = detail.requests.map((request) =>
      source.isObserved ? request : { ...request, refusal: NO_OBSERVER },
    );
    printLines(sessionReport({ ...detail, requests }, Date.now(), process.stdout.columns || 120));
  });
}
