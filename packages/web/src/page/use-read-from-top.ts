import { type RefObject, useLayoutEffect, useState } from "react";

/**
 * False until the top of an element has been in view with this `content`, so the user must scroll through all of it to
 * reach what follows. With `takesOver`, the page scrolls back to the top when new content is above the view.
 */
export function useReadFromTop(element: RefObject<HTMLElement | null>, content: string, takesOver: boolean): boolean {
  const [readFor, setReadFor] = useState<string>();
  useLayoutEffect(() => {
    /** How far the top is below the bar that covers the top of the window. */
    const offset = (): number =>
      (element.current?.getBoundingClientRect().top ?? 0) -
      (document.querySelector("header")?.getBoundingClientRect().bottom ?? 0);
    function check(): void {
      if (offset() > -1) setReadFor(content);
    }
    if (takesOver && offset() < 0) scrollBy(0, offset());
    check();
    addEventListener("scroll", check);
    return () => removeEventListener("scroll", check);
  }, [element, content, takesOver]);
  return readFor === content;
}
