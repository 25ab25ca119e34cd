import type { Model } from "@mariozechner/pi-ai";
import type { AgentToolResult, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport/api-key";
import type { SearchResult } from "@pi-claude/pi-stream";
import { PROVIDER } from "../names.ts";
import type { Transports } from "../requests/transports.ts";
import type { Settings } from "../session/settings.ts";

export interface SearchArguments {
  query: string;
  allowed_domains?: string[];
  blocked_domains?: string[];
}

/** Anthropic's list price, on top of the tokens. */
const DOLLARS_A_SEARCH = 0.01;

/** Searches on the transport in use. It throws for a failure, which is how both hosts mark a result as an error. */
export async function runSearch(
  { settings, transports }: { settings: Settings; transports: Transports },
  ctx: ExtensionContext,
  { query, allowed_domains: allowedDomains, blocked_domains: blockedDomains }: SearchArguments,
  signal: AbortSignal | undefined,
): Promise<AgentToolResult<object> & Pick<SearchResult, "usage">> {
  if (settings.loaded.blocked) throw new Error(settings.loaded.blocked);
  if (allowedDomains?.length && blockedDomains?.length) {
    throw new Error("Give allowed_domains or blocked_domains, not both.");
  }
  const model = searchModel(ctx);
  const auth = await ctx.modelRegistry.getApiKeyAndHeaders(model);
  if (!auth.ok) throw new Error(auth.error);
  const options = {
    signal,
    headers: auth.headers,
    apiKey: auth.apiKey === PLACEHOLDER_API_KEY ? undefined : auth.apiKey,
  };
  const { search } = await transports[settings.transport]();
  const found = await search(model, { query, allowedDomains, blockedDomains }, options);

  const { sources, searches } = found;
  const cost = { ...found.usage.cost, total: found.usage.cost.total + searches * DOLLARS_A_SEARCH };
  const usage = { ...found.usage, cost };
  const text = describe({ ...found, usage });
  // pi 1.10 adds `usage` to the session's totals.
  return { content: [{ type: "text", text }], details: { model: found.model, searches, sources, usage }, usage };
}

/** While another provider's model is selected, our first one, the default, does the searching. */
function searchModel({ model, modelRegistry }: ExtensionContext): Model<string> {
  if (model?.provider === PROVIDER) return model;
  const chosen = modelRegistry.getAll().find(({ provider }) => provider === PROVIDER);
  if (!chosen) throw new Error("Web search needs a model of the provider claude, and there is none.");
  return chosen;
}

/** The cost comes first, since pi shows only the start of a long result. */
function describe({ text, cutShort, sources, searches, model, usage }: SearchResult): string {
  const count = (number: number, one: string, many: string): string => `${number} ${number === 1 ? one : many}`;
  const done = `${count(sources.length, "source", "sources")} from ${count(searches, "search", "searches")} by ${model}`;
  const price = `${usage.totalTokens.toLocaleString("en-US")} tokens, $${usage.cost.total.toFixed(3)} at list prices`;
  const warning = cutShort && "The search was cut short, so these findings are incomplete. Try a narrower query.";
  const list = sources.map(({ title, url }) => `- ${title.replace(/\s+/g, " ")}: ${url}`);
  return [`${done} (${price}).`, text.trim(), warning, list.length > 0 && ["Sources:", ...list].join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
