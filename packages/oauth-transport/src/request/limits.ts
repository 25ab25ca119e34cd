import type { SpendLimit } from "../settings.ts";

const PREFIX = "anthropic-ratelimit-unified-";

/** A gateway describes at most one cap in a response: the fullest, or the one that blocks longest. */
export function spendLimits(headers: Headers): SpendLimit[] {
  const used = Number.parseFloat(headers.get(`${PREFIX}overage-utilization`) ?? "");
  if (!(used >= 0)) return [];
  const period = /^[a-z]{1,20}$/.exec(headers.get(`${PREFIX}overage-period`) ?? "")?.[0];
  const resetsAt = epochHeader(headers, "overage-reset") ?? epochHeader(headers, "reset");
  return [{ ...(period && { period }), used: Math.min(used, 1), ...(resetsAt && { resetsAt }) }];
}

/** When the limit behind a 429 ends, in epoch milliseconds. */
export function resetTime(headers: Headers): number | undefined {
  const stated = headers.get(`${PREFIX}status`) === "rejected" ? epochHeader(headers, "reset") : undefined;
  const wait = headers.get("retry-after") ?? "";
  return stated ?? validTime(/^[\d.]+$/.test(wait) ? Date.now() + Number(wait) * 1000 : Date.parse(wait));
}

function epochHeader(headers: Headers, name: string): number | undefined {
  return validTime(Number(headers.get(PREFIX + name)) * 1000);
}

function validTime(ms: number): number | undefined {
  return new Date(ms).getTime() || undefined;
}
