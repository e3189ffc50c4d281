import { type History, openHistory } from "@fleet/conversations";
import { foldJournal } from "@fleet/journal";
import { allAdapters, paths, place } from "./context.js";

type OnProgress = (done: number, total: number) => void;

export const readHistory = (onProgress?: OnProgress, signal?: AbortSignal): Promise<History> =>
  openHistory({
    paths,
    place,
    adapters: allAdapters(),
    met: [...foldJournal(paths).records.values()].filter(({ host }) => host === null),
    // Every built file is in one folder.
    worker: new URL("history-worker.js", import.meta.url),
    onProgress,
    signal,
  });

/** The same for a command, which shows its progress on a terminal. */
export async function readHistoryAloud(): Promise<History> {
  let shown: number | undefined;
  const show = (words: string): void => void process.stderr.write(`\r\x1b[K${words}`);
  const history = await readHistory((done, total) => {
    const percent = Math.floor((done / total) * 100);
    if (!process.stderr.isTTY || percent === shown) return;
    shown = percent;
    show(`Reading ${Math.ceil(total / 1e6)} MB of transcripts: ${percent}%`);
  });
  if (shown !== undefined) show("");
  return history;
}
