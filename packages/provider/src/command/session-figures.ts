import type { AssistantMessage, Usage } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { PROVIDER } from "../names.ts";

export type Tokens = Pick<Usage, "input" | "output" | "cacheRead" | "cacheWrite">;

/** The replies on the current branch that report their usage, from any provider. A resumed session has them too. */
function repliesOf(ctx: ExtensionContext): AssistantMessage[] {
  return ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === "message" && entry.message.role === "assistant" ? entry.message : []))
    .filter(({ usage }) => usage && inputOf(usage) > 0);
}

export function ourUsage(ctx: ExtensionContext): Tokens[] {
  return repliesOf(ctx).flatMap(({ provider, usage }) => (provider === PROVIDER ? usage : []));
}

export function total(usages: Tokens[]): Tokens {
  const sum = (field: keyof Tokens): number => usages.reduce((count, usage) => count + usage[field], 0);
  return { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead"), cacheWrite: sum("cacheWrite") };
}

export function inputOf({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead + cacheWrite;
}

/** 950, 12.3k, 200k, 1M. */
export function short(tokens: number): string {
  return tokens.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }).replace("K", "k");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
