import { RequestDetail } from "@fleet/protocol";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { RequestText } from "../src/page/RequestText.js";

const MARKUP = '<img src=x onerror="alert(1)">';
const html = (request: object) =>
  renderToStaticMarkup(
    createElement(RequestText, {
      request: { kind: "permission", summary: "", detail: null, ...request },
      cwd: "/shop",
    }),
  );
const words = (request: object) => html(request).replace(/<[^>]+>/g, "");

test("no part of a request becomes markup", () => {
  const place = { path: MARKUP, target: MARKUP, isOutside: false };
  const file = { ...place, verb: MARKUP, moveTo: place, hunks: null, problem: MARKUP, text: `+${MARKUP}` };
  const detail = RequestDetail.parse({ command: MARKUP, text: MARKUP, note: MARKUP });
  const page = html({ detail, effect: { folder: place, files: [file] } });
  expect([page.includes("<img"), page.split("&lt;img").length - 1]).toEqual([false, 12]);
});

test("a file has its verb, its counts and numbered lines", () => {
  const hunks = [{ oldStart: 9, newStart: 9, lines: [" a", "-b", "+c"] }];
  const file = { path: "/shop/a", verb: "edits", hunks, added: 1, removed: 1, problem: null };
  expect(words({ effect: { folder: null, files: [file] } })).toBe("edits a 1 added, 1 removed 9  a10 -b10 +c");
});

test("a request from release 0.1 gets no count, and no folder that it didn't name", () => {
  expect(words({ detail: RequestDetail.parse({ path: "/etc/a", diff: "+x" }) })).toMatch(
    /^edits \/etc\/a outside the project .*older fleet.* files\. The change, as the agent tells it:\+x$/,
  );
  expect(words({ detail: RequestDetail.parse({ command: "ls" }) })).toMatch(/told in which folder it runs\.ls$/);
});
