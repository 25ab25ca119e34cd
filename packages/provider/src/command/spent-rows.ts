import { describeStop, remedyFor } from "../plan/describe-stop.ts";
import type { Needs } from "./parts.ts";

export interface Spent {
  detail: string;
  remedy?: string;
  /** A request to the selected model would be refused now. */
  blocks: boolean;
}

/** Each thing that is spent or on usage credits, with what the user can do about it. */
export function spentRows({ settings, watch, ctx }: Needs<"settings" | "watch" | "ctx">): Spent[] {
  const allowed = settings.config.cli.allowUsageCredits;
  const onModel = watch.stops(ctx.model?.id).map(({ since }) => since);
  const rows = watch.stops().map((stop): Spent => {
    const remedy = remedyFor(stop, allowed);
    return { detail: describeStop(stop, allowed), remedy, blocks: Boolean(remedy) && onModel.includes(stop.since) };
  });
  // Without a stop, the account itself has said so: other programs use the same plan.
  const spent = watch.limits.spent();
  if (rows.length > 0 || !spent) return rows;
  const remedy = spent.family && "/model chooses another model.";
  return [{ detail: watch.limits.summary() ?? "", remedy, blocks: spent.isMain === true && !allowed }];
}
