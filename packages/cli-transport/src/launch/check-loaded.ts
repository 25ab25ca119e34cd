import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { type ContextUsage, countedTally, fallsShort, tallyOf } from "../history/tally.ts";
import type { ControlChannel } from "./control-channel.ts";
import { Deadline } from "./deadline.ts";
import type { Launch } from "./describe-launch.ts";
import { type Drift, DriftError, type Mechanism } from "./drift.ts";
import { RefusalError } from "./process-errors.ts";

interface Loaded {
  launch: Launch;
  entries: Entry[];
  /** How long each of the two steps may take. */
  seconds: number;
}

/** The last steps before a process may be given a prompt. Throws unless it still holds all of `entries` after them. */
export async function checkLoaded(cli: ControlChannel, loaded: Loaded, drift: Drift): Promise<void> {
  const { launch, entries, seconds } = loaded;
  const form = formOf(launch);

  async function inTime<Result>(mechanism: Mechanism, work: Promise<Result>): Promise<Result> {
    const deadline = new Deadline({ fail: () => cli.fail(new DriftError(mechanism)) }, undefined);
    deadline.set(seconds, "did not answer");
    return work.finally(() => deadline.clear());
  }

  if (form.rehearses && cli.isWaiting?.()) await inTime("spare hangs", rehearse(cli));
  // In this mode the fuse needs the size of the CLAUDE.md files.
  const needsCount = entries.length > 0 || (launch.mode === "claude" && form.takesEnv);
  if (!needsCount || drift.has("count")) return;
  const usage = await inTime("count", askUsage(cli));
  const tally = countedTally(usage);
  if (!tally) return drift.report("count");
  if (fallsShort(tally, tallyOf(entries))) throw new DriftError("history");
  cli.counted = usage;
}

/** The first turn of a process is its slowest, so a spare gets that over with. This one is empty, and asks no model. */
async function rehearse(cli: ControlChannel): Promise<void> {
  cli.send({ type: "user", message: { role: "user", content: [] }, client_composed: true, shouldQuery: false });
  while ((await cli.next()).type !== "result");
}

async function askUsage(cli: ControlChannel): Promise<ContextUsage> {
  try {
    // The summary is worked out in the process. Any other detail would ask the service.
    return (await cli.ask({ subtype: "get_context_usage", detail: "summary" })) ?? {};
  } catch (error) {
    if (error instanceof RefusalError) return {};
    throw error;
  }
}
