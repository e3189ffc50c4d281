import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import type { Adapter } from "@fleet/adapters";
import { type InboxHeader, writeInboxFile } from "@fleet/journal";
import { CONTROL_VERSION, type ControlCall, LIMITS } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { type FleetPaths, pidExists } from "@fleet/system";
import { CHECK_MS, sendHoldCall } from "./conversation.js";
import { watchDialog } from "./open-dialog.js";
import { holdsUpOtherHooks } from "./other-hooks.js";

type Header = InboxHeader & { request: string };

/** Drains stdin, and keeps a little more than the limit so that the collector can tell that it is too large. */
async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if (length <= LIMITS.hookInputBytes) chunks.push(chunk);
    length += chunk.length;
  }
  return Buffer.concat(chunks);
}

function callLine(header: Header, payload: unknown, isRecorded: boolean): string {
  const call: ControlCall = { method: "hold", ...header, at: performance.timeOrigin, payload, isRecorded };
  return `${JSON.stringify({ v: CONTROL_VERSION, id: 1, ...call })}\n`;
}

/** Undefined for input that is no JSON, or too long for a call. */
function payloadOf(header: Header, input: Buffer): unknown {
  const json = input.length < LIMITS.lineBytes ? parseJson(input.toString()) : undefined;
  return json?.ok && Buffer.byteLength(callLine(header, json.value, false)) <= LIMITS.lineBytes
    ? json.value
    : undefined;
}

async function untilOrphaned(agent: number | null): Promise<string> {
  const script = process.ppid;
  while (process.ppid === script && (agent === null || pidExists(agent))) await pause(CHECK_MS);
  return "";
}

/**
 * Offers a request to the observer, and returns what the hook should print: nothing, unless the user has answered.
 * While the agent's own dialog stays open, the request is offered to whichever observer comes. `onUnobserved` is called
 * if it goes to the inbox meanwhile.
 */
export async function hold(
  paths: FleetPaths,
  adapter: Adapter,
  origin: InboxHeader,
  onUnobserved: () => void,
): Promise<string> {
  const header = { ...origin, request: randomBytes(8).toString("hex") };
  const input = await readInput();
  const payload = payloadOf(header, input);
  let isRecorded = false;
  let dialog: { isOpen: ReturnType<typeof watchDialog> } | undefined;

  function shouldKeepWaiting(): boolean {
    dialog ??= { isOpen: watchDialog(paths, adapter, header, payload) };
    // With its hook script gone, fleet has been removed, and no observer will come.
    if (!existsSync(paths.launcher) || !dialog.isOpen?.()) return false;
    if (isRecorded) return true;
    isRecorded = writeInboxFile(paths, header, input);
    onUnobserved();
    return isRecorded;
  }

  async function offer(): Promise<string> {
    const waiter = { shouldKeepWaiting, onRecorded: () => (isRecorded = true) };
    for (; ; await pause(CHECK_MS)) {
      const output = await sendHoldCall(paths, callLine(header, payload, isRecorded), waiter);
      if (output !== undefined || !shouldKeepWaiting()) return output ?? "";
    }
  }

  const mayWait = payload !== undefined && !holdsUpOtherHooks(adapter, header, payload);
  const output = !mayWait ? "" : await Promise.race([offer().catch(() => ""), untilOrphaned(header.ppid)]);
  if (!isRecorded) writeInboxFile(paths, header, input);
  return output;
}
