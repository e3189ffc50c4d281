import { connectToObserver } from "@fleet/observer-core/client";
import { paths } from "../../shared/context.js";
import { connectOrStart } from "../../shared/observer.js";

export async function showOrSetAway(mode: "on" | "off" | undefined): Promise<void> {
  // Away mode lives in the observer, so with none it is off.
  const connection = await (mode === "on" ? connectOrStart() : connectToObserver(paths));
  try {
    if (mode) await connection?.call("away", { on: mode === "on" });
    console.log((await connection?.call("status", {}))?.away ? "on" : "off");
  } finally {
    connection?.close();
  }
}
