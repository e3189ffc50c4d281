import { selectSession } from "@fleet/observer-core/client";
import { oneLine } from "@fleet/protocol";
import { TITLE_LENGTH } from "@fleet/protocol/internal";
import { printNotes } from "../../shared/notes.js";
import { connectOrStart } from "../../shared/observer.js";

export async function renameSession(selector: string, title: string): Promise<void> {
  const connection = await connectOrStart();
  try {
    const { id, name } = selectSession(await connection.call("list", {}), selector);
    await connection.call("rename", { session: id, title });
    printNotes([
      title.trim() ? `${name} is now "${oneLine(title, TITLE_LENGTH)}".` : `${name} goes by its agent's title again.`,
    ]);
  } finally {
    connection.close();
  }
}
