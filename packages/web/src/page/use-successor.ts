import type { Session } from "@fleet/protocol";
import { useEffect, useRef } from "react";
import { linkTo } from "./route.js";

/** When `/clear` replaces the open session, this leads to the one that its process has now. */
export function useSuccessor(id: string | null, sessions: ReadonlyMap<string, Session> | undefined): void {
  const last = useRef<Session>(undefined);
  useEffect(() => {
    const open = sessions?.get(id ?? "");
    if (open) last.current = open;
    const gone = !open && last.current?.id === id ? last.current : undefined;
    const next = [...(sessions?.values() ?? [])].find(
      ({ pid, tool, host, ended }) =>
        gone && pid !== null && pid === gone.pid && tool === gone.tool && host === gone.host && !ended,
    );
    if (next) location.replace(linkTo(next.id));
  }, [id, sessions]);
}
