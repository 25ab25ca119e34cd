import { accessSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { REPO_ROOT } from "@pi-claude/testbed";
import { installBridge } from "./bridge.ts";
import { budget } from "./sections/budget.ts";
import { day } from "./sections/day.ts";
import { deltas } from "./sections/deltas.ts";
import { history } from "./sections/history.ts";
import { lifetimes } from "./sections/lifetimes.ts";
import { memory } from "./sections/memory.ts";
import { network } from "./sections/network.ts";
import { print } from "./sections/print.ts";
import { rules } from "./sections/rules.ts";
import { skills } from "./sections/skills.ts";
import { startup } from "./sections/startup.ts";
import { unattended } from "./sections/unattended.ts";
import { workload } from "./sections/workload.ts";
import { formatTable } from "./table.ts";
import { type Result, targets } from "./targets.ts";

const SECTIONS: Record<string, (caches: string) => Promise<Result>> = {
  workload,
  day,
  unattended,
  lifetimes,
  history,
  network,
  memory,
  deltas,
  startup,
  print,
  budget,
  rules,
  skills,
};
const WITH_BRIDGE = ["workload", "network", "memory"];
const FOR_TARGETS = ["workload", "day", "unattended", "history", "print"];
const NOBODY = 65534;

const asked = process.argv.slice(2).flatMap((name) => (name === "targets" ? FOR_TARGETS : name));
const unknown = asked.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) stop(`There is no section "${unknown}". Choose from targets, ${Object.keys(SECTIONS).join(", ")}.`);
if (process.platform !== "linux") stop("The benchmark reads memory and processor time from /proc, so it needs Linux.");
const chosen = Object.entries(SECTIONS).filter(([name]) => asked.length === 0 || asked.includes(name));

if (chosen.some(([name]) => WITH_BRIDGE.includes(name))) installBridge();
if (process.getuid?.() === 0) leaveRoot();

const caches = mkdtempSync(join(tmpdir(), "bench-"));
try {
  console.log(`${availableParallelism()} cores, ${cpus()[0]?.model}. Replies are scripted and the cache is simulated.`);
  const results: Result[] = [];
  for (const [name, section] of chosen) {
    const startedAt = performance.now();
    const result = await section(caches);
    results.push(result);
    console.log(`\n## ${name}, ${Math.round((performance.now() - startedAt) / 1000)} s\n\n${formatTable(result)}`);
  }
  const summary = targets(results);
  if (summary.rows.length > 0) console.log(`\n## ${formatTable(summary)}`);
} finally {
  rmSync(caches, { recursive: true, force: true });
}

/** The bridge starts the CLI in a mode that it refuses to root. All contenders run as the same user. */
function leaveRoot(): void {
  process.setgroups?.([]);
  process.setgid?.(NOBODY);
  process.setuid?.(NOBODY);
  try {
    accessSync(join(REPO_ROOT, "package.json"));
  } catch {
    stop('Started by root, the benchmark runs as "nobody", who cannot read this checkout. Run it as another user.');
  }
}

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}
