import type { ExtensionContext } from "@mariozechner/pi-coding-agent";

/**
 * Whether a model is the provider's, or a virtual one that has sent it a request. Where a virtual model will send a
 * request cannot be asked beforehand.
 */
export function routesTo(provider: string, ctx: ExtensionContext, model = ctx.model): boolean {
  if (model?.provider === provider) return true;
  if (model?.api !== "pi-virtual") return false;
  const branch = ctx.sessionManager.getBranch();
  return branch
    .slice(branch.findLastIndex(({ type }) => type === "model_change") + 1)
    .some(
      (entry) => entry.type === "message" && entry.message.role === "assistant" && entry.message.provider === provider,
    );
}
