import type { AssistantMessage, Usage } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { PROVIDER } from "../host/host.ts";

export type Tokens = Pick<Usage, "input" | "output" | "cacheRead" | "cacheWrite">;

/** The replies on the current branch, from any provider. A resumed session has them too. */
export function repliesOf(ctx: ExtensionContext): AssistantMessage[] {
  return ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === "message" && entry.message.role === "assistant" ? entry.message : []));
}

/** Of those of our replies that report any. */
export function ourUsage(ctx: ExtensionContext): Tokens[] {
  return repliesOf(ctx).flatMap(({ provider, usage }) =>
    provider === PROVIDER && usage && inputOf(usage) > 0 ? usage : [],
  );
}

/** Of pi's requests to keep the cache warm. It stores them in entries of their own. */
export function warmingUsage(ctx: ExtensionContext): Tokens[] {
  const entries: { type: string; kind?: string; provider?: string; usage?: Tokens }[] = ctx.sessionManager.getBranch();
  return entries.flatMap(
    ({ kind, provider, usage }) => (kind === "cache_warm" && provider === PROVIDER && usage) || [],
  );
}

export function total(usages: Tokens[]): Tokens {
  const sum = (field: keyof Tokens): number => usages.reduce((count, usage) => count + usage[field], 0);
  return { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead"), cacheWrite: sum("cacheWrite") };
}

export function inputOf({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead + cacheWrite;
}
