import type { Scratch } from "./scratch.js";

// Prints procps's facts as adv_cmds' ps/print.c does: `??` for no terminal, no variables for a process that has set its
// title, a zombie as `<defunct>`, and bytes beyond ASCII escaped unless the locale is UTF-8.
const PS = String.raw`
case " $* " in *" -e "* | *" --"*) echo "ps: illegal option" >&2; exit 1 ;; esac
LC_ALL=C.UTF-8 /bin/ps "$@" |
  sed -E 's/^( *[0-9]+ +[0-9]+ +[0-9]+ +[0-9]+ +[A-Z])[l]*([^ ]*)( +)\? /\1\2\3?? /; s/\[.*\] <defunct>$/<defunct>/; s/^( *[0-9]+ pi)  *[A-Za-z_]+=.*/\1/' |
  case $LC_ALL$LC_CTYPE in *UTF-8) cat ;; *) cat -v ;; esac`;

// Apple's lsof names each file's descriptor too. It is told no locale here, so that it escapes.
const LSOF = 'LC_ALL=C exec /usr/bin/lsof -Ff "$@"';

/** Puts a `ps` and an `lsof` that print as Apple's do first on the scratch PATH. */
export function useApplePs(scratch: Scratch) {
  scratch.program("ps", PS);
  scratch.program("lsof", LSOF);
}

/** Makes all that starts in this home from now on see processes as it would on macOS. */
export function doWithoutProc(scratch: Scratch) {
  useApplePs(scratch);
  scratch.env.FLEET_PROCESS_SOURCE = "ps";
}
