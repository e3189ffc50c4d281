import type { Session } from "@fleet/protocol";
import { plural } from "./sessions.js";

const MOST_NAMED_FILES = 3;

/** For a row: `shares 2 files`, however many other sessions have edited them. */
export const collisionWords = ({ collisions }: Session): string | undefined =>
  collisions && `shares ${plural(new Set(collisions.flatMap(({ files }) => files)).size, "file")}`;

/** A sentence for each other session. */
export const collisionDetails = ({ collisions = [] }: Session): string[] =>
  collisions.map(({ name, files }) => {
    const more = files.length > MOST_NAMED_FILES ? ` and ${files.length - MOST_NAMED_FILES} more` : "";
    return `${name} has also edited ${files.slice(0, MOST_NAMED_FILES).join(", ")}${more}`;
  });
