export const canDraw = (): boolean => process.stdout.isTTY && process.stdin.isTTY && process.env.TERM !== "dumb";
