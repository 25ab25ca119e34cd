import { describeStop } from "../plan/describe-stop.ts";
import type { Needs } from "./parts.ts";
import type { Report } from "./report.ts";
import { askCli } from "./sign-in.ts";

const WARNING = "If usage credits still pay, one more reply is paid for before the stop returns.";

/** Forgets what was known to be spent on the account in use. The service's own limits are not affected. */
export async function lift(needs: Needs<"settings" | "transports" | "watch">): Promise<Report> {
  const { settings, watch } = needs;
  if (settings.loaded.blocked) return { lines: [settings.loaded.blocked], failed: true };
  if (settings.transport !== "cli") return { lines: ['Only a plan has stops, on transport "cli".'], failed: true };
  const asked = await askCli(needs);
  if (asked.type === "failed") return { lines: [asked.error.message], failed: true };
  const lifted = watch.stops().map((stop) => describeStop(stop, settings.config.cli.allowUsageCredits));
  if (asked.stopProblem) lifted.push("a stop that could not be read");
  watch.lift();
  return { lines: [lifted.length > 0 ? `Lifted: ${lifted.join("; ")}. ${WARNING}` : "This account has no stop."] };
}
