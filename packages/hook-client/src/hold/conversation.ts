import { connect } from "node:net";
import { createInterface } from "node:readline";
import type { HoldMessage } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { checkSocketFolder, type FleetPaths } from "@fleet/system";

// Some agents show no dialog until this process ends, so a stuck observer may delay them only this long.
const ACKNOWLEDGE_MS = 250;
const HEARTBEAT_DEADLINE_MS = 3000;
export const CHECK_MS = 500;

export interface Waiter {
  /** The observer has the request in its journal. */
  onRecorded(): void;
  /** Whether to keep waiting. It is called repeatedly while the observer is silent. */
  shouldKeepWaiting(): boolean;
}

/**
 * Sends a `hold` call. Resolves to what the hook is to print, which is empty when it is released, or to undefined when
 * the observer is absent or lost. Only a decision that came whole is ever printed.
 */
export function sendHoldCall(paths: FleetPaths, line: string, waiter: Waiter): Promise<string | undefined> {
  return new Promise((resolve) => {
    checkSocketFolder(paths, paths.controlSocket);
    const socket = connect(paths.controlSocket);
    let isHeld = false;
    let heard = 0;
    function end(output: string | undefined): void {
      heard++;
      resolve(output);
    }
    function expectWordWithin(milliseconds: number): void {
      const before = heard;
      // The connection is kept: a stuck observer reads it when it wakes, and new ones would only pile up.
      const onSilence = (): void => (waiter.shouldKeepWaiting() ? expectWordWithin(CHECK_MS) : end(""));
      // setImmediate lets Node first read a message that arrived while this process was not scheduled.
      setTimeout(() => setImmediate(() => heard === before && onSilence()), milliseconds);
    }
    socket.on("close", () => end(undefined)).write(line);
    expectWordWithin(ACKNOWLEDGE_MS);
    createInterface({ input: socket })
      .on("error", () => end(undefined))
      .on("line", (text) => {
        const json = parseJson(text);
        if (!json.ok) return;
        const message = json.value as HoldMessage | { result?: { held: boolean } } | null;
        heard++;
        expectWordWithin(HEARTBEAT_DEADLINE_MS);
        if (message && "type" in message) return message.type === "decision" && isHeld && end(message.output);
        if (message?.result) waiter.onRecorded();
        isHeld = message?.result?.held === true;
        if (!isHeld) end("");
      });
  });
}
