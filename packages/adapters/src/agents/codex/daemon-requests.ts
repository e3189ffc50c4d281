import type { Answer } from "@fleet/protocol";
import * as z from "zod";
import type { DaemonMessage, DaemonPeer, DaemonRequest } from "../../channel.js";
import { inputAsText, joinLines, lenient, text } from "../../helpers/index.js";
import type { Json } from "../../hook-setup.js";

const Amendment = z.object({
  acceptWithExecpolicyAmendment: z.object({ execpolicy_amendment: z.array(z.string()).min(1) }),
});
const about = { threadId: z.string(), turnId: z.string(), itemId: z.string(), reason: text };

const Request = z.discriminatedUnion("method", [
  z.object({
    method: z.literal("item/commandExecution/requestApproval"),
    params: z.object({
      ...about,
      command: z.string(),
      cwd: text,
      networkApprovalContext: lenient(z.json()),
      additionalPermissions: lenient(z.json()),
      availableDecisions: lenient(z.array(z.unknown())),
    }),
  }),
  z.object({ method: z.literal("item/fileChange/requestApproval"), params: z.object({ ...about, grantRoot: text }) }),
  z.object({
    method: z.literal("item/tool/requestUserInput"),
    params: z.object({
      ...about,
      questions: z.array(z.object({ id: z.string(), isSecret: z.literal(false).optional() })),
    }),
  }),
]);
type Request = z.infer<typeof Request>;

const QUOTED = /'([^']*)'|"((?:[^"\\]|\\.)*)"|([^\s'"\\]+)/gsy;

/** The script in `/bin/bash -lc 'SCRIPT'`, which is what Codex's own dialog shows. Any other command stays whole. */
function scriptOf(command: string): string {
  const word = /^\/(?:usr\/)?bin\/(?:ba|z)?sh -l?c (.+)$/s.exec(command)?.[1] ?? "";
  const parts = [...word.matchAll(QUOTED)];
  if (word === "" || parts.map(([part]) => part).join("") !== word) return command;
  return parts.map(([, single, double, bare]) => single ?? double?.replace(/\\([$`"\\])/g, "$1") ?? bare).join("");
}

const amendmentOf = ({ params }: Request): z.infer<typeof Amendment> | undefined =>
  "command" in params
    ? params.availableDecisions?.flatMap((each) => Amendment.safeParse(each).data ?? [])[0]
    : undefined;

export function requestIn(message: DaemonMessage): DaemonRequest | undefined {
  const request = Request.safeParse(message).data;
  if (!request) return undefined;
  const { params } = request;
  if ("questions" in params) return { callId: params.itemId, forms: ["choose"], detail: {} };
  const permission = { callId: params.itemId, forms: ["allow", "deny", "note"] };
  if ("grantRoot" in params)
    return {
      ...permission,
      detail: params.grantRoot ? { text: `It may then write anywhere under ${params.grantRoot}.` } : {},
    };
  const { command, cwd, reason, networkApprovalContext: network, additionalPermissions: more } = params;
  const grants = joinLines(
    network ? inputAsText({ "network access": network }) : null,
    more ? inputAsText({ "more permissions": more }) : null,
  );
  const prefix = amendmentOf(request)?.acceptWithExecpolicyAmendment.execpolicy_amendment;
  return {
    ...permission,
    detail: {
      command: scriptOf(command),
      cut: null,
      cwd: cwd ?? undefined,
      ...(reason && { note: reason }),
      ...(grants && { text: grants }),
    },
    always: prefix && {
      rule: `prefix_rule(pattern=[${prefix.map((word) => JSON.stringify(word)).join(", ")}], decision="allow")`,
      savedIn: "rules/default.rules in Codex's folder, for every project",
    },
  };
}

const Resolved = z.object({
  method: z.literal("serverRequest/resolved"),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
});

export const closedBy = (message: DaemonMessage): string | number | undefined =>
  Resolved.safeParse(message).data?.params.requestId;

function resultOf(request: Request, given: Answer): Json {
  const { params } = request;
  if ("questions" in params && given.type === "choose")
    return {
      answers: Object.fromEntries(
        params.questions.map(({ id }, index) => [id, { answers: given.answers[index] ?? [] }]),
      ),
    };
  // "decline" lets the turn go on, which "cancel" would end.
  return { decision: given.type === "allow" ? (given.always && amendmentOf(request)) || "accept" : "decline" };
}

export async function answer(peer: DaemonPeer, message: DaemonMessage, given: Answer): Promise<void> {
  const request = Request.parse(message);
  const { threadId, turnId } = request.params;
  // A denial has no place for a note, so the note enters the turn first.
  if (given.type === "deny" && given.note)
    await peer.call("turn/steer", { threadId, expectedTurnId: turnId, input: [{ type: "text", text: given.note }] });
  peer.reply(message.id ?? "", resultOf(request, given));
}
