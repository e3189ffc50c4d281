import type { UserStep } from "../hook-setup.js";

/** An administrator's setting keeps the user's hooks from running. */
export const forbiddenBy = (setting: string, file: string): UserStep => ({
  problem: `${setting} keeps your hooks from running`,
  remedy: `Ask your administrator to take it out of ${file}, or to add fleet's hooks there.`,
});
