import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import plist from "plist";
import { expect, test } from "vitest";
import { launchdAgent } from "../../packages/setup/src/login/units.js";
import { fleet, run } from "../support/cli.js";
import { fleetOk, stopObserverAtEnd } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

const UNIT = ".config/systemd/user/fleet-observer.service";
const ODD_HOME = `Zoë's 100% "$HOME" & <co>`;

test("enable shows a unit that systemd accepts, installs it when told to, and disable removes it", async () => {
  const scratch = testHome({ homeName: ODD_HOME });
  stopObserverAtEnd(scratch);
  // No user's systemd runs here, so the real systemctl is told to work on the files alone.
  const env = { SYSTEMD_OFFLINE: "1", XDG_RUNTIME_DIR: scratch.env.TMPDIR };
  const unasked = await fleet(scratch, ["observer", "enable"], { env });
  expect([unasked.code, existsSync(scratch.path(UNIT))]).toEqual([2, false]);

  const enable = () => fleet(scratch, ["observer", "enable", "--yes"], { env });
  expect(await enable()).toMatchObject({ code: 0, stderr: expect.stringContaining("no systemd runs for your user") });
  mkdirSync(`${env.XDG_RUNTIME_DIR}/systemd/private`, { recursive: true });
  expect(await enable()).toMatchObject({ code: 0, stderr: expect.stringContaining("will start at each login") });
  rmSync(`${env.XDG_RUNTIME_DIR}/systemd`, { recursive: true });
  const link = scratch.path(".config/systemd/user/default.target.wants/fleet-observer.service");
  expect(`${readFileSync(link, "utf8")}\n`).toBe(unasked.stdout);
  expect(await run(scratch, "systemd-analyze", ["--user", "verify", "fleet-observer.service"], { env })).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect(await fleetOk(scratch, ["observer", "status"])).toContain("running: pid");

  await fleetOk(scratch, ["observer", "disable"], { env });
  expect(await run(scratch, "find", [".config/systemd", "!", "-type", "d"])).toMatchObject({ stdout: "" });
});

test("where systemd refuses, no unit is left and the remedy is named", async () => {
  const scratch = testHome();
  scratch.program("systemctl", "echo Failed to connect to bus >&2; exit 1");
  const { code, stderr } = await fleet(scratch, ["observer", "enable", "--yes"]);
  expect([code, existsSync(scratch.path(UNIT))]).toEqual([1, false]);
  expect(stderr).toMatch(/Failed to connect to bus\n.*fleet observer start/);
});

test("the launchd agent parses, with its paths as they are", () => {
  const service = { command: [`/Users/${ODD_HOME}/node`, "observer.js"], env: { FLEET_HOME: `/Users/${ODD_HOME}` } };
  expect(plist.parse(launchdAgent({ home: "/Users/a", env: {} }, service).text)).toEqual({
    Label: "dev.fleet.observer",
    ProgramArguments: service.command,
    EnvironmentVariables: service.env,
    RunAtLoad: true,
    AbandonProcessGroup: true,
  });
});
