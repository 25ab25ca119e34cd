import type { Message, Model } from "@mariozechner/pi-ai";
import * as agent from "@mariozechner/pi-coding-agent";
import { getAgentDir, IS_OLD_PI } from "./host.ts";

interface CompactionSettings {
  enabled: boolean;
  keepRecentTokens: number;
}

type StoredSettings = Partial<CompactionSettings> & { modelOverrides?: Record<string, Partial<CompactionSettings>> };

/** pi's own settings. pi 0.73 does not hand them to an extension, so there they are read from its files. */
export function compactionSettings(pi: agent.ExtensionAPI, cwd: string, model?: Model<string>): CompactionSettings {
  const settings = (pi as { getSettings?(): { compaction?: StoredSettings } }).getSettings?.();
  if (!settings) return agent.SettingsManager.create(cwd, getAgentDir()).getCompactionSettings();
  const { compaction } = settings;
  const own = compaction?.modelOverrides?.[`${model?.provider}/${model?.id}`];
  return {
    enabled: compaction?.enabled ?? true,
    keepRecentTokens: own?.keepRecentTokens ?? compaction?.keepRecentTokens ?? 20_000,
  };
}

/**
 * Whether pi would answer a refusal for size with a second try that can work: after a summary of `history`, or, for a
 * refusal that `mayPass` by itself, even without one.
 */
export function wouldAskAgain(
  pi: agent.ExtensionAPI,
  ctx: agent.ExtensionContext,
  history: Message[],
  mayPass: boolean,
): boolean {
  // Without an interface, pi 0.73 ends, or answers its caller, before it has compacted and tried again.
  if (IS_OLD_PI && !ctx.hasUI) return false;
  const { enabled, keepRecentTokens } = compactionSettings(pi, ctx.cwd, ctx.model);
  // Only pi 0.73 tries again when it has nothing to summarise.
  return enabled && ((mayPass && IS_OLD_PI) || hasSomethingToSummarise(history, keepRecentTokens));
}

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
 * Whether a compaction would find anything older than the recent messages that it keeps. pi does not export the
 * function that decides this, so its rule is repeated here.
 */
export function hasSomethingToSummarise(history: Message[], keepRecentTokens: number): boolean {
  const messages = history.filter((message) => (message.role as string) !== "system" && !isCompactionSummary(message));
  const reached = startOfRecent(messages, keepRecentTokens);
  if (reached < 0) return false;
  // The kept part cannot open with a tool result.
  const keptFrom = messages.findIndex(({ role }, index) => index >= reached && role !== "toolResult");
  if (keptFrom >= 0) return keptFrom > 0;
  // pi 0.73 then keeps only the failed reply that follows, and later versions the last step.
  return IS_OLD_PI || messages.findLastIndex(({ role }) => role !== "toolResult") > 0;
}

/** The index at which the newest messages reach `keep` tokens by pi's count, or -1 if they never do. */
export function startOfRecent(messages: Parameters<typeof agent.estimateTokens>[0][], keep: number): number {
  let tokens = 0;
  return messages.findLastIndex((message) => {
    tokens += agent.estimateTokens(message);
    return tokens >= keep;
  });
}
