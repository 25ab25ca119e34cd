import type * as pi from "@mariozechner/pi-ai";
import type { Usage } from "@pi-claude/wire-protocol";
import type { Model, PiModule } from "./pi-types.ts";

/** A write costs twice the input price for an hour, and 1.25 times for five minutes. */
const HOUR_SURCHARGE = 2 / 1.25 - 1;

/** @internal */
export function noUsage(): pi.Usage {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
}

/**
 * Takes the service's running totals into `usage`, and prices them. For a count that has not changed, the service
 * sends nothing and some gateways send zero, so neither replaces an earlier count.
 * @internal
 */
export function updateUsage(
  ai: Pick<PiModule, "calculateCost">,
  model: Model,
  usage: pi.Usage & { cacheWrite1h?: number },
  now: Usage,
): void {
  // A late count may move all of the input to the cache, and then its zero is a real one.
  const statesInput = Boolean(now.cache_read_input_tokens || now.cache_creation_input_tokens);
  usage.input = (statesInput ? now.input_tokens : now.input_tokens || undefined) ?? usage.input;
  usage.output = now.output_tokens || usage.output;
  usage.cacheRead = now.cache_read_input_tokens || usage.cacheRead;
  usage.cacheWrite = now.cache_creation_input_tokens || usage.cacheWrite;
  usage.cacheWrite1h = now.cache_creation?.ephemeral_1h_input_tokens || usage.cacheWrite1h || 0;
  usage.totalTokens = usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
  // Not every pi knows the price for an hour, so it is asked for that of five minutes.
  const { cacheWrite1h, ...asShort } = usage;
  const cost = ai.calculateCost(model, asShort);
  const surcharge = usage.cacheWrite && (HOUR_SURCHARGE * cost.cacheWrite * cacheWrite1h) / usage.cacheWrite;
  cost.cacheWrite += surcharge;
  cost.total += surcharge;
}
