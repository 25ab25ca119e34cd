import type { AssistantMessage } from "@mariozechner/pi-ai";
import type { ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { explainStop } from "@pi-claude/cli-transport";
import { hasFailed } from "@pi-claude/pi-stream";
import { describeStop, remedyFor } from "../backends/limits/describe-stop.ts";
import { PROVIDER } from "../host/host.ts";
import type { Parts } from "../request/answer.ts";
import { isPlanRefusal } from "../request/wait/waiter.ts";
import { repliesOf } from "./replies.ts";
import { type Report, refusal } from "./report.ts";

const WARNING = "If usage credits still pay, one more reply is paid for before the stop returns.";

/** Takes up the turn that a spent plan interrupted. Its request then waits for the reset, and says so itself. */
export async function wait(
  { pi, settings, backends, waiter, mcp }: Parts,
  ctx: ExtensionCommandContext,
): Promise<Report | undefined> {
  const { plan } = backends.current;
  const { model } = ctx;
  if (settings.loaded.blocked) return refusal(settings.loaded.blocked);
  if (!plan) return refusal('Only a plan has a reset to wait for, on transport "cli".');
  if (model?.provider !== PROVIDER) return refusal(`No model of provider "${PROVIDER}" is selected.`);
  if (waiter.isWaiting) return { lines: ["pi is already waiting for the reset."] };
  // A resumed session does not know its account yet, and its MCP servers may still be starting.
  const [asked] = ctx.isIdle() ? await Promise.all([plan.ask(), mcp.ready(ctx)]) : [];
  if (asked?.type === "failed") return refusal(asked.error.message);
  if (!ctx.isIdle()) {
    waiter.ask("refusal");
    return { lines: ["If the plan is spent during this run, pi waits for the reset and goes on."] };
  }

  const [stop] = plan.stops(model.id);
  if (stop && !plan.resetFor(model.id)) return refusal(`No reset would help. ${explainStop(stop)}`);
  const reply = failedLastReply(ctx);
  if (!stop && !(reply && isPlanRefusal(reply))) return refusal("No reset is known that pi could wait for.");
  if (!reply) return refusal("No turn was interrupted. Send your prompt, and run /claude wait when it is refused.");
  waiter.ask("resume");
  // A message without content starts a run and is left out of its request, which is so the interrupted one again.
  pi.sendMessage({ customType: "claude-wait", content: [], display: false }, { triggerTurn: true });
  // Print mode would exit at once.
  if (!ctx.hasUI) await ctx.waitForIdle();
  return undefined;
}

function failedLastReply(ctx: ExtensionContext): AssistantMessage | undefined {
  const last = repliesOf(ctx).at(-1);
  return last && hasFailed(last) ? last : undefined;
}

/** Forgets what was known to be spent on the account in use. The service's own limits are not affected. */
export async function lift({ settings, backends }: Parts): Promise<Report> {
  const { plan } = backends.current;
  if (settings.loaded.blocked) return refusal(settings.loaded.blocked);
  if (!plan) return refusal('Only a plan has stops, on transport "cli".');
  const asked = await plan.ask();
  if (asked.type === "failed") return refusal(asked.error.message);
  const lifted = plan.stops().map((stop) => describeStop(stop, settings.config.cli.allowUsageCredits));
  if (asked.stopProblem) lifted.push("a stop that could not be read");
  plan.lift();
  return { lines: [lifted.length > 0 ? `Lifted: ${lifted.join("; ")}. ${WARNING}` : "This account has no stop."] };
}

interface Spent {
  detail: string;
  remedy?: string;
  /** A request to the selected model would be refused now. */
  blocks: boolean;
}

/** Each thing that is spent or on usage credits, with what the user can do about it. */
export function spentRows({ settings, backends }: Parts, ctx: ExtensionContext): Spent[] {
  const { standing } = backends.current;
  const allowed = settings.config.cli.allowUsageCredits;
  const onModel = standing.stops(ctx.model?.id).map(({ since }) => since);
  const rows = standing.stops().map((stop): Spent => {
    const remedy = remedyFor(stop, allowed);
    return { detail: describeStop(stop, allowed), remedy, blocks: Boolean(remedy) && onModel.includes(stop.since) };
  });
  // Without a stop, the account itself has said so: other programs use the same plan.
  const spent = standing.limits.spent();
  if (rows.length > 0 || !spent) return rows;
  const remedy = spent.family && "/model chooses another model.";
  return [{ detail: standing.limits.summary() ?? "", remedy, blocks: spent.isMain === true && !allowed }];
}
