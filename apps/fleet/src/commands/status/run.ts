import { withSessions } from "@fleet/observer-core/client";
import { sources } from "../../shared/context.js";
import { printStatus, type StatusFormat } from "./print.js";

export const showStatus = (format: StatusFormat): Promise<void> =>
  withSessions(sources, ({ sessions }) => printStatus(sessions, format));
