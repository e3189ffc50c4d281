import { WebFile } from "@fleet/protocol";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { bearer, ownSiteOnly } from "../src/server/guards.js";

const app = new Hono()
  .use(ownSiteOnly(WebFile.parse({ names: ["desk.example"] })), bearer("secret", "device token"))
  .get("/", (c) => c.text("ok"));

test.each([
  [{}, 200],
  [{ host: "desk.example:8443" }, 200],
  [{ origin: "https://desk.example" }, 200],
  [{ host: "localhost.other.example" }, 403],
  [{ origin: "http://localhost:1" }, 403],
  [{ origin: "null" }, 403],
  [{ authorization: "Bearer secre" }, 401],
  [{ authorization: "secret" }, 401],
])("a request with %j gets %i", async (headers, status) => {
  const sound = { host: "localhost:7337", authorization: "Bearer secret" };
  expect((await app.request("/", { headers: { ...sound, ...headers } })).status).toBe(status);
});
