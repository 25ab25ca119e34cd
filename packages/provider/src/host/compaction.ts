import type { Message, Model } from "@mariozechner/pi-ai";
// pi resolves this name to its own module on both hosts, but only for a static import.
import * as agent from "@mariozechner/pi-coding-agent";
import { ANNOUNCES_SETTLING, agentDir } from "./host.ts";

interface CompactionSettings {
  enabled: boolean;
  keepRecentTokens: number;
}

type StoredSettings = Partial<CompactionSettings> & { modelOverrides?: Record<string, Partial<CompactionSettings>> };

/** pi's own settings. Only pi 1.10 hands them to an extension; on 0.73 they are read from its files. */
export function compactionSettings(pi: agent.ExtensionAPI, cwd: string, model?: Model<string>): CompactionSettings {
  const settings = (pi as { getSettings?(): { compaction?: StoredSettings } }).getSettings?.();
  if (!settings) return agent.SettingsManager.create(cwd, agentDir()).getCompactionSettings();
  const { compaction } = settings;
  const own = compaction?.modelOverrides?.[`${model?.provider}/${model?.id}`];
  return {
    enabled: compaction?.enabled ?? true,
    keepRecentTokens: own?.keepRecentTokens ?? compaction?.keepRecentTokens ?? 20_000,
  };
}

/** Without an interface, pi 0.73 ends, or answers its caller, before it has compacted and tried again. */
export function recoversFromOverflow(ctx: agent.ExtensionContext): boolean {
  return ANNOUNCES_SETTLING || ctx.hasUI;
}

/** pi 0.73 answers an overflow with a compaction and a second try, even if it has nothing to summarise. */
export const ALWAYS_ASKS_AGAIN: boolean = !ANNOUNCES_SETTLING;

/** The messages that a compaction would begin from. */
export function sessionMessages({ sessionManager }: agent.ExtensionContext): Message[] {
  return agent.convertToLlm(
    agent.buildSessionContext(sessionManager.getEntries(), sessionManager.getLeafId()).messages,
  );
}

/** Whether this is what pi puts in place of compacted history. */
export function isCompactionSummary({ role, content }: Message): boolean {
  const [first] = role === "user" && typeof content !== "string" ? content : [];
  return first?.type === "text" && first.text.startsWith("The conversation history before this point was compacted");
}

/**
 * Whether a compaction would find anything older than the recent messages that it keeps. Neither host exports the
 * function that decides this, so its rule is repeated here.
 */
export function hasSomethingToSummarise(history: Message[], keepRecentTokens: number): boolean {
  const messages = history.filter((message) => (message.role as string) !== "system" && !isCompactionSummary(message));
  let tokens = 0;
  const reached = messages.findLastIndex((message) => {
    tokens += agent.estimateTokens(message);
    return tokens >= keepRecentTokens;
  });
  if (reached < 0) return false;
  // The kept part cannot open with a tool result.
  const keptFrom = messages.findIndex(({ role }, index) => index >= reached && role !== "toolResult");
  if (keptFrom >= 0) return keptFrom > 0;
  // pi 0.73 then keeps only the failed reply that follows, and pi 1.10 the last step.
  return !ANNOUNCES_SETTLING || messages.findLastIndex(({ role }) => role !== "toolResult") > 0;
}
