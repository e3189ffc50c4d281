import { useState } from "react";

/** Where storage is refused or full, a draft lasts as long as the page. */
const unstored = new Map<string, string>();

function stored(key: string): string {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Text that the user is writing. It outlasts the screen and a reload, until it is emptied. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `fleet.draft.${name}`;
  const [draft, setDraft] = useState(() => stored(key));
  function save(text: string): void {
    setDraft(text);
    unstored.delete(key);
    try {
      if (text === "") localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      unstored.set(key, text);
    }
  }
  return [draft, save];
}
