import { parseArgs } from "node:util";
import { soak } from "./soak.ts";

const { values } = parseArgs({
  options: {
    requests: { type: "string", default: "1000" },
    conversations: { type: "string", default: "8" },
    seed: { type: "string", default: "1" },
  },
});
const requests = wholeNumber("requests", 50, 20_000);
const conversations = wholeNumber("conversations", 2, 16);
const seed = wholeNumber("seed", 0, Number.MAX_SAFE_INTEGER);
if (process.platform !== "linux") stop("The soak test counts descriptors in /proc, so it needs Linux.");

const early = new AbortController();
process.once("SIGTERM", () => early.abort());

console.log(`${requests} requests over ${conversations} conversations, seed ${seed}. Replies are scripted.`);
console.log(`To end early and still get the figures: kill ${process.pid}`);
const { figures, problems } = await soak({ requests, conversations, seed, signal: early.signal, log: console.log });
console.log("\n| Measure | Result |\n| --- | --- |");
for (const [name, value] of figures) console.log(`| ${name} | ${value} |`);
console.log(
  problems.length > 0 ? `\nFAILED, with ${problems.length} problems\n${problems.slice(0, 30).join("\n")}` : "\nPassed.",
);
process.exitCode = problems.length > 0 ? 1 : 0;

function wholeNumber(name: keyof typeof values, least: number, most: number): number {
  const value = Number(values[name]);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return stop(`--${name} takes a whole number from ${least} to ${most}.`);
}

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}
