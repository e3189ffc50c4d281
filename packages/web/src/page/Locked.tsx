import type { ReactNode } from "react";
import { offerToken } from "./feed.js";
import { deviceToken, tokenIn } from "./token.js";

/** On an iPhone's home screen the page has storage of its own and no address bar, so the link can also be pasted. */
export function Locked(): ReactNode {
  function take(link: string): void {
    const token = tokenIn(link);
    if (token) offerToken(token);
  }
  return (
    <div className="empty">
      <h2>{deviceToken() === null ? "This device isn't linked yet" : "This device's link no longer works"}</h2>
      <p>
        Run <code>fleet web start</code> on your computer. Then scan its QR code, or paste its link here.
      </p>
      <input
        type="text"
        aria-label="Link"
        placeholder="Paste the link"
        autoComplete="off"
        onChange={({ target }) => take(target.value)}
      />
    </div>
  );
}
