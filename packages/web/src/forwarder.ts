import { FleetError } from "@fleet/protocol";
import { shellQuote } from "@fleet/system";

function baseOf(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.search && !url.hash)
    return url.href.replace(/\/$/, "");
  throw new FleetError("--url must be the plain address of `fleet web`, as that host reaches it.", {
    hint: "For example http://host.docker.internal:7337, with no token in it.",
    exitCode: 2,
  });
}

/** A hook for a host without Node. It needs sh, and curl or wget. */
export function forwarderScript(url: string, ingestSecret: string): string {
  return `#!/bin/sh
# Forwards an agent's hook input to fleet. Usage: fleet-forward AGENT EVENT
# The secret below can only report. Whatever fails, this prints nothing, drains stdin and exits 0.
exec >/dev/null 2>&1
umask 077
url=${shellQuote(baseOf(url))}"/api/hooks/$1?event=$2"
authorization="Authorization: Bearer \${FLEET_INGEST_SECRET:-${ingestSecret}}"
host="X-Fleet-Host: \${FLEET_HOST:-$(uname -n)}"
json='Content-Type: application/json'

# The agent waits for this script, so a host that doesn't answer may cost it a second and no more.
if command -v curl; then
  # Anyone can read a process's arguments, so the secret comes through a descriptor.
  curl -q --silent --max-time 1 --config /dev/fd/3 -H "$host" -H "$json" -H 'Expect:' --data-binary @- "$url" 3<<END
header = "$authorization"
END
elif folder=$(mktemp -d); then
  cat >"$folder/input"
  if wget --version; then
    echo "header = $authorization" >"$folder/config"
    set -- --config "$folder/config" --tries 1
  else
    # BusyBox's wget has no other way to take a header.
    set -- --header "$authorization"
  fi
  wget "$@" -q -O /dev/null --header "$host" --header "$json" --post-file "$folder/input" "$url" &
  sender=$!
  (sleep 1; kill "$sender") &
  wait "$sender"
  kill $!
  rm -rf "$folder"
fi
cat
exit 0
`;
}
