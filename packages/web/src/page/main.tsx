import { createRoot } from "react-dom/client";
import { App } from "./App.js";
import { startFeed } from "./feed.js";
import "./styles/base.css";
import "./styles/sessions.css";
import "./styles/request.css";
import "./styles/chat.css";

startFeed();
const root = document.getElementById("page");
if (root) createRoot(root).render(<App />);
