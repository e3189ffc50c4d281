import { FleetError, printable } from "@fleet/protocol";

const MAKE_ROOM = "Free some space on that disk.";
const REMEDIES = new Map([
  ["EROFS", "Make that folder writable, or set FLEET_HOME to one that is."],
  ["EACCES", "Check its owner and permissions."],
  ["ENOSPC", MAKE_ROOM],
  ["EDQUOT", MAKE_ROOM],
]);

/** Only a fault in fleet itself gets a stack trace. */
function explained(error: unknown): FleetError {
  if (error instanceof FleetError) return error;
  if (!(error instanceof Error)) return new FleetError(String(error));
  const { syscall, code = "", message, stack = message }: NodeJS.ErrnoException = error;
  return syscall ? new FleetError(message, { hint: REMEDIES.get(code) }) : new FleetError(stack);
}

export function reportFailure(error: unknown): void {
  const { message, hint, exitCode } = explained(error);
  process.stderr.write(printable(`fleet: ${message}\n${hint ? `${hint}\n` : ""}`));
  process.exitCode = exitCode;
}
