import { call, plan } from "../support/model/steps.js";
import { bash, drivers, read, replace, type Scene, view } from "./scene.js";

const REFRESH = `export async function refreshToken(session: Session) {
  const token = await fetchToken(session);
  session.token = token;
  return token;
}
`;

const RETRY = `func backoff(attempt int) time.Duration {
    return time.Second << attempt
}`;

const JITTER = `func backoff(attempt int) time.Duration {
    // Full jitter keeps workers that failed together from retrying together.
    ceiling := min(time.Second<<attempt, maxBackoff)
    return rand.N(ceiling)
}`;

const DATE_LIBRARIES = {
  question: "Which date library should replace moment?",
  header: "Library",
  multiSelect: false,
  options: [
    { label: "date-fns", description: "Plain functions, and only those in use are bundled" },
    { label: "Day.js", description: "Nearly moment's API, so the smallest diff" },
    { label: "Temporal", description: "The standard, with a polyfill for older browsers" },
  ],
};

const REINDEX_PLAN = `Reindex behind an alias, in three steps

1. Create products_v2 with the new analyzer, and write to both indexes.
2. Copy the old documents in batches of 5,000, then compare the counts.
3. Move the alias, and keep products_v1 for a week as the way back.`;

export const NEEDING_YOU: Scene[] = [
  {
    driver: drivers.claude,
    name: "api:fix-auth",
    title: "Fix the token refresh race",
    files: { "src/auth/refresh.ts": REFRESH },
    programs: { npm: "grep -q finally src/auth/refresh.ts" },
    prompt: "Rebase on main, fix the token refresh race, then push.",
    steps: (cwd) => [
      read(`${cwd}/src/auth/refresh.ts`),
      replace(
        `${cwd}/src/auth/refresh.ts`,
        "await fetchToken(session)",
        "await (session.pending ??= fetchToken(session))",
      ),
      bash("npm test", "Run the tests"),
      replace(
        `${cwd}/src/auth/refresh.ts`,
        "fetchToken(session)",
        "fetchToken(session).finally(() => release(session))",
      ),
      bash("npm test", "Run the tests again"),
      bash("git rebase --autostash main", "Rebase on main"),
      bash("git push --force-with-lease origin fix-auth", "Push the rebased branch"),
    ],
    takes: { "npm test": 31 },
    end: /^PermissionRequest .*git push/,
    ago: 372,
  },
  {
    driver: drivers.cautiousClaude,
    name: "queue:jitter",
    title: "Spread out retries",
    files: { "worker/retry.go": `package worker\n\n${RETRY}\n` },
    programs: { go: "echo ok" },
    prompt: "Workers all retry at the same moment after an outage. Spread them out.",
    steps: (cwd) => [
      bash("grep -rn backoff worker", "Find the retry code"),
      read(`${cwd}/worker/retry.go`),
      bash("go test ./worker/...", "Run the worker tests"),
      replace(`${cwd}/worker/retry.go`, RETRY, JITTER),
    ],
    takes: { "go test": 14 },
    end: /^PermissionRequest .*"Edit"/,
    ago: 205,
  },
  {
    driver: drivers.copilot,
    name: "search:reindex",
    title: "Change the analyzer",
    files: { "index/products.json": '{ "analyzer": "standard" }\n', "index/writer.py": 'INDEX = "products_v1"\n' },
    inPlanMode: true,
    prompt: "How do we change the analyzer without taking search down?",
    steps: (cwd) => [view(`${cwd}/index/products.json`), view(`${cwd}/index/writer.py`), plan(REINDEX_PLAN)],
    end: /^preToolUse .*exit_plan_mode/,
    ago: 140,
  },
  {
    driver: drivers.claude,
    name: "web:main",
    title: "Replace moment",
    files: { "package.json": '{ "dependencies": { "moment": "2.30.1" } }\n', "src/dates.ts": 'import "moment";\n' },
    prompt: "Get moment out of the bundle.",
    steps: (cwd) => [
      read(`${cwd}/package.json`),
      bash("grep -rl moment src", "Find where moment is used"),
      call("AskUserQuestion", { questions: [DATE_LIBRARIES] }),
    ],
    end: /^PermissionRequest .*AskUserQuestion/,
    ago: 75,
  },
  {
    driver: drivers.claude,
    name: "etl:backfill",
    title: "Speed up the backfill",
    files: { "jobs/orders.py": "BATCH_SIZE = 100\n" },
    programs: { pytest: "echo 12 passed" },
    prompt: "The orders backfill takes six hours. Find out why.",
    steps: (cwd) => [
      read(`${cwd}/jobs/orders.py`),
      bash("pytest tests/test_orders.py --durations=5", "Time the slowest tests"),
      { kind: "fail", status: 429, times: Number.POSITIVE_INFINITY, message: "Too many tokens per minute" },
    ],
    takes: { pytest: 52 },
    end: /^StopFailure/,
    ago: 40,
  },
];
