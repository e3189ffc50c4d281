import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { notifications } from "../support/notifications.js";
import { testHome } from "../support/test-home.js";

const RECORDINGS = new URL("../../apps/fleet/src/commands/demo/recordings/sessions.json", import.meta.url);

test("without a terminal the demo prints its sessions, and leaves nothing behind", async () => {
  const scratch = testHome();
  const { code, stdout, stderr } = await fleet(scratch, ["demo"], { env: { FLEET_HOME: scratch.path("own") } });

  expect(code).toBe(0);
  expect(stderr).toMatch(/^This is a demo[^\n]*\n$/);
  const [, ...rows] = stdout.trimEnd().split("\n");
  const expected = [
    /^api:fix-auth +claude +waiting +6m +allow\? Bash: git push --force-with-lease/,
    /^queue:jitter +claude +waiting +3m +allow\? Edit worker\/retry\.go/,
    /^search:reindex +copilot +waiting +2m +plan: Reindex behind an alias/,
    /^web:main +claude +waiting +1m +asks: Which date library/,
    /^etl:backfill +claude +failed +\d+s +rate limited/,
    /^shop:main +claude +done +7m +Should I delete the old JSON files\?/,
    /^支付服务:退款 +claude +done +6m +Refund flow rebuilt/,
    /^docs:main +copilot +done +2m +Shall I go on with the tutorials\?/,
    /^infra:tf-1\.9 +codex +working +\d+m +quiet 11m: Bash: terraform plan/,
    /^app:oauth +claude +working +\d+m +Bash: npm test/,
    /^billing:tax +claude +working +\d+m .*2 subagents/,
    /^cli:main +codex +working/,
    /^db:main +codex +idle +1h +Migration applied/,
    /^site:main +claude +idle +2h +no prompt yet/,
  ];
  expect(rows).toEqual(expected.map((row) => expect.stringMatching(row)));
  expect([...readdirSync(scratch.home), ...readdirSync(scratch.env.TMPDIR), ...notifications(scratch)]).toEqual([]);
});

test("a temporary folder that is missing is named, with the remedy", async () => {
  const scratch = testHome();
  const { code, stdout, stderr } = await fleet(scratch, ["demo"], { env: { TMPDIR: scratch.path("missing") } });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/^fleet: The demo didn't start: .*missing.*\n.*TMPDIR.*\n$/);
});

test("the recordings hold no path of the machine that made them", () => {
  expect(readFileSync(RECORDINGS, "utf8").match(/["\s>]\/(tmp|home|root|Users|var|usr|opt)\/[^"]*/g)).toBeNull();
});
