import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { NEW_HOST, OLD_HOST } from "@pi-claude/testbed";
import type { Compare } from "./topic.ts";

const TOPICS = readdirSync(join(import.meta.dirname, "topics")).map((file) => file.replace(/\.ts$/, ""));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    host: { type: "string", default: "new" },
    topic: { type: "string", multiple: true, default: TOPICS },
    verbose: { type: "boolean", default: false },
  },
});
const host = { new: NEW_HOST, old: OLD_HOST }[values.host];
const [count, first] = [positionals[0] ?? 20, values.seed].map(Number);
const isKnown = values.topic.every((topic) => TOPICS.includes(topic));
if (!host || !isKnown || !Number.isInteger(count) || !Number.isInteger(first) || count < 1) {
  console.error(`Usage: compare:setup [seeds] [--seed 1] [--host new|old] [--topic ${TOPICS.join("|")}] [--verbose]`);
  process.exit(2);
}

console.log(`${count} seeds from ${first}: claude against ${host.name}.`);
const failed = new Set<string>();
for (const topic of values.topic) {
  const compare: Compare = (await import(`./topics/${topic}.ts`)).compare;
  const tally = new Map<string, number>();
  const add = (key: string, amount: number) => tally.set(key, (tally.get(key) ?? 0) + amount);
  for (let seed = first; seed < first + count; seed++) {
    const { compared, differences } = await compare(seed, host);
    for (const [what, amount] of Object.entries(compared)) add(what, amount);
    for (const { detail, deliberate } of differences) {
      add(deliberate ? `deliberate: ${deliberate}` : "FAULTS", 1);
      if (!deliberate) failed.add(`1 --topic ${topic} --seed ${seed}`);
      if (!deliberate || values.verbose) console.log(`${topic}, seed ${seed}:\n${detail.replace(/^/gm, "    ")}`);
    }
  }
  console.log(`\n${topic}`);
  for (const [what, amount] of tally) console.log(String(amount).padStart(8), what);
}

console.log(failed.size > 0 ? `\nFAILED. Replay with:\n${[...failed].join("\n")}` : "\nPassed.");
if (failed.size > 0) process.exitCode = 1;
