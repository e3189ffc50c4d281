import { setImmediate as nextTurn } from "node:timers/promises";

/** Ink leaves stdin reading, which would take the keys of a program that gets the terminal next. */
export async function releaseStdin(): Promise<void> {
  const { stdin } = process;
  await nextTurn();
  // A terminal that has hung up fails here, and has nothing left to release.
  stdin
    .removeAllListeners("readable")
    .once("error", () => {})
    .setRawMode(false);
  await nextTurn();
  // Node stops reading on `pause` only if the stream was flowing, and only after that flow's first read.
  stdin.resume();
  await nextTurn();
  // Referenced, or a later prompt would not keep the process alive.
  stdin.pause().ref();
  await nextTurn();
}
