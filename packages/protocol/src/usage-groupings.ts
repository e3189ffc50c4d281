// Apart from its schema, so that a screen can list these without loading zod.
export const USAGE_GROUPINGS = ["day", "project", "tool", "model", "session"] as const;
