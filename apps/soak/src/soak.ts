import { readFileSync } from "node:fs";
import { startModelServer } from "@pi-claude/model-server";
import { createSandbox, NEW_HOST, OLD_HOST, type Plan } from "@pi-claude/testbed";
import { Conversation, SENDER, type Vitals } from "./conversation.ts";
import { leftovers } from "./leftovers.ts";
import { SharedLogin } from "./login.ts";

const PROGRESS_MS = 30_000;
/** pi keeps every entry of a session, and code is still being compiled. */
const GROWTH = { bytes: 4_000_000, bytesEachRequest: 20_000 };
const SETTINGS = { compaction: { keepRecentTokens: 500 }, retry: { maxRetries: 10, baseDelayMs: 2 } };

export interface SoakOptions {
  requests: number;
  conversations: number;
  seed: number;
  /** Ends the run early, with all its checks. */
  signal: AbortSignal;
  log(line: string): void;
}

export interface Outcome {
  figures: [name: string, value: string | number][];
  problems: string[];
}

/** All conversations share one home folder, one login and one server, as one user's would. */
export async function soak({ requests, conversations: count, seed, signal, log }: SoakOptions): Promise<Outcome> {
  await using server = await startModelServer({ keepBodies: false });
  await using box = await createSandbox({ server, plan: true, settings: SETTINGS });
  const plan = box.plan as Plan;
  const login = new SharedLogin(plan, box.home);
  const problems: string[] = [];
  const report = (problem: string): void => log(`Problem ${problems.push(problem)}: ${problem}`);
  const conversations = Array.from({ length: count }, (_, at) => new Conversation(at, { box, login, seed, report }));
  const all = <T>(work: (one: Conversation, index: number) => Promise<T>): Promise<T[]> =>
    Promise.all(conversations.map(work));
  const total = (part: (one: Conversation) => number): number => conversations.reduce((n, one) => n + part(one), 0);
  const runTo = (share: number): Promise<unknown> =>
    all((one) => one.runWhile(() => one.model.requests < (requests * share) / count && !signal.aborted));
  server.script = (request) => conversations.find(({ mark }) => request.headers[SENDER] === mark)?.answer(request);

  using _progress = setInterval(() => {
    // Nothing here reads the CLI's other requests, and a long run would hold all their bodies.
    plan.requests.length = 0;
    const done = `${server.requests.length} of ${requests} requests`;
    log(`${seconds()} s: ${done}, ${login.renewals} renewals, ${problems.length} problems`);
  }, PROGRESS_MS);

  await all((one, index) => one.start(index % 2 ? NEW_HOST : OLD_HOST));
  await runTo(0.25);
  const early = await all((one) => one.vitals());
  const earlyRequests = server.requests.length;
  await runTo(1);
  const late = await all((one, index) => one.vitals(early[index]?.descriptors));
  await all((one) => one.finish());
  const { processes, files } = await leftovers(box);

  const gained = (key: keyof Vitals, at: number): number => (late[at] ? late[at][key] - (early[at]?.[key] ?? 0) : 0);
  const growth = (key: keyof Vitals): number => Math.max(...conversations.map((_, at) => gained(key, at)));
  const allowed = GROWTH.bytes + (GROWTH.bytesEachRequest * (server.requests.length - earlyRequests)) / count;
  problems.push(
    ...server.requests.flatMap(({ refusal }) => (refusal ? `The server refused a request: ${refusal.message}` : [])),
    ...login.problems(),
    ...processes.map((command) => `A process is left: ${command}`),
    ...files.map((file) => `A file is left: ${file}`),
    ...conversations.flatMap(({ mark }, at) =>
      gained("descriptors", at) > 0
        ? `${mark}: pi holds ${gained("descriptors", at)} more descriptors than it did`
        : [],
    ),
    ...(growth("bytes") > allowed ? [`A pi's memory grew by more than ${megabytes(allowed)}`] : []),
  );

  const moves = Map.groupBy(conversations.flatMap(({ model }) => model.moves).sort(), (move) => move);
  const warm = total((one) => one.served().filter((process) => process.warm).length);
  const largest = Math.max(...late.map((vitals) => vitals?.bytes ?? 0));
  const figures: Outcome["figures"] = [
    ["Model requests", `${server.requests.length}, ${warm} of them on a spare`],
    ["Replies", [...moves].map(([move, list]) => `${move}: ${list.length}`).join(", ")],
    ["Branches, compactions", `${total(({ user }) => user.counts.branch)}, ${total((one) => one.compactions)}`],
    ["Login renewals", login.renewals],
    ["Disposed subagents", total(({ user }) => user.counts.subagent)],
    ["Processes, files left", `${processes.length}, ${files.length}`],
    ["Most descriptors gained", growth("descriptors")],
    ["Most memory gained", `${megabytes(growth("bytes"))}, of ${megabytes(largest)}`],
    [
      "Time",
      `${seconds()} s, with ${Math.round(processorMs() / server.requests.length)} ms of processor time a request`,
    ],
  ];
  return { figures, problems };
}

function seconds(): number {
  return Math.round(process.uptime());
}

/** Of this process and all the descendants that have ended. The kernel counts in hundredths of a second. */
function processorMs(): number {
  const fields = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /, "")
    .split(" ");
  return 10 * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
