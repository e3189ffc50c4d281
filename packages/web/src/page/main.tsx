import { createRoot } from "react-dom/client";
import { App } from "./App.js";
import { startFeed } from "./feed.js";
import "./styles/base.css";
import "./styles/sessions.css";
import "./styles/request.css";
import "./styles/chat.css";

startFeed();
// An on-screen keyboard shrinks the view. The browser keeps the caret in it, but not the buttons below the box.
visualViewport?.addEventListener("resize", () => {
  const typedIn = document.activeElement?.closest("textarea");
  (typedIn?.closest("fieldset") ?? typedIn)?.scrollIntoView({ block: "nearest" });
});
const root = document.getElementById("page");
if (root) createRoot(root).render(<App />);
