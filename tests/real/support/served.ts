import { fleetOk } from "../../support/observer.js";
import type { Stage } from "./stage.js";

/** What `fleet usage` says, and what the model has served for its scripts. That leaves out the calls for titles. */
export async function countedAndServed({ scratch, model }: Pick<Stage, "scratch" | "model">) {
  const { total, skipped } = JSON.parse(await fleetOk(scratch, ["usage", "--json"]));
  // Grok sums each turn up for its own dashboard.
  const isSummary = (body) => JSON.stringify(body.messages?.at(-1) ?? "").includes("ultra-short dashboard line");
  const served = model.requests.filter(({ prompt, body }) => prompt !== undefined && !isSummary(body));
  const { requests, input, cacheRead, output } = total;
  return [
    { requests, input, cacheRead, output, skipped },
    {
      requests: served.length,
      input: served.length * 100,
      cacheRead: served.filter(({ path }) => path.endsWith("/messages")).length * 4000,
      output: served.length * 10,
      skipped: 0,
    },
  ];
}
