import type { AgentToolResult, ExtensionContext, ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { SearchResult } from "@pi-claude/pi-stream";
import { toolRenderers } from "@pi-claude/user-setup";
import { ClaudeError, type ErrorCode } from "@pi-claude/wire-protocol";
import { wrapText } from "../host/terminal.ts";
import { ourModel } from "../session/session.ts";
import { counted } from "../words.ts";
import { type Parts, realKey } from "./answer.ts";
import { domainMark } from "./search-domains.ts";

const NAME = "web_search";

const domains = (description: string): object => ({ type: "array", items: { type: "string" }, description });

const PARAMETERS = {
  type: "object",
  properties: {
    query: { type: "string", minLength: 2, description: "What to search for" },
    allowed_domains: domains("Only give results from these domains, such as example.com"),
    blocked_domains: domains("Give no results from these domains. Not together with allowed_domains"),
  },
  required: ["query"],
};

interface SearchArguments {
  query: string;
  allowed_domains?: string[];
  blocked_domains?: string[];
}

/** `mark` says why the search should not have given it. */
type Source = SearchResult["sources"][number] & { mark?: string };

/** Anthropic's list price, on top of the tokens. */
const DOLLARS_A_SEARCH = 0.01;

/** With `webSearch: true`, offers the tool `web_search`. */
export function installSearch(parts: Parts): void {
  const { pi, session, settings, notices } = parts;
  let registered = false;
  // At the start, when the other extensions' tools are known.
  session.onStart(() => {
    if (!settings.config.webSearch || registered) return;
    if (pi.getAllTools().some(({ name }) => name === NAME)) {
      return notices.notifyOnce(`Another extension has a tool named ${NAME}, so the setting webSearch has no effect.`);
    }
    registered = true;
    pi.registerTool({
      name: NAME,
      label: NAME,
      description:
        "Search the web for current information. Gives a summary of the findings and their sources. " +
        "Name the sources that you rely on.",
      promptSnippet: "Search the web",
      parameters: PARAMETERS as unknown as ToolDefinition["parameters"],
      ...toolRenderers(NAME, wrapText),
      execute: (_id, args, signal, _onUpdate, ctx) => runSearch(parts, ctx, args as SearchArguments, signal),
    });
  });
}

/** Searches on the transport in use. It throws for a failure, which is how a tool tells pi of one. */
async function runSearch(
  { settings, backends, waiter }: Parts,
  ctx: ExtensionContext,
  { query, allowed_domains: allowedDomains, blocked_domains: blockedDomains }: SearchArguments,
  signal: AbortSignal | undefined,
): Promise<AgentToolResult<object> & Pick<SearchResult, "usage">> {
  if (settings.loaded.blocked) throw new Error(settings.loaded.blocked);
  if (allowedDomains?.length && blockedDomains?.length) {
    throw new Error("Give allowed_domains or blocked_domains, not both.");
  }
  const model = ourModel(ctx);
  if (!model) throw new Error("Web search needs a model of the provider claude, and there is none.");
  const auth = await ctx.modelRegistry.getApiKeyAndHeaders(model);
  if (!auth.ok) throw new Error(auth.error);
  const options = { signal, headers: auth.headers, apiKey: realKey(auth.apiKey) };
  const asked = { query, allowedDomains, blockedDomains };
  const backend = backends.current;
  const send = (): Promise<SearchResult | ClaudeError> => backend.search(model, asked, options).catch(ClaudeError.from);
  const { plan } = backend;
  const failureOf = (outcome: SearchResult | ClaudeError): ErrorCode | undefined =>
    outcome instanceof ClaudeError ? outcome.code : undefined;
  const found = await (plan
    ? waiter.serve({ plan, model: model.id, kind: "beside", signal, send, failureOf })
    : send());
  if (found instanceof ClaudeError) throw found;

  const { searches } = found;
  const sources = found.sources.map((source) => ({ ...source, mark: domainMark(source.url, asked) }));
  const cost = { ...found.usage.cost, total: found.usage.cost.total + searches * DOLLARS_A_SEARCH };
  const usage = { ...found.usage, cost };
  const text = describe({ ...found, usage }, sources);
  // pi adds `usage` to the session's totals.
  return { content: [{ type: "text", text }], details: { model: found.model, searches, sources, usage }, usage };
}

/** The cost comes first, since pi shows only the start of a long result. */
function describe({ text, cutShort, searches, model, usage }: SearchResult, sources: Source[]): string {
  const done = `${counted(sources.length, "source")} from ${counted(searches, "search", "searches")} by ${model}`;
  const price = `${usage.totalTokens.toLocaleString("en-US")} tokens, $${usage.cost.total.toFixed(3)} at list prices`;
  const warning = cutShort && "The search was cut short, so these findings are incomplete. Try a narrower query.";
  const marked = sources.filter(({ mark }) => mark).length;
  const stray =
    marked > 0 &&
    `The search did not keep to the domains given. The findings may rest on the ${counted(marked, "source")} marked below.`;
  // The claude program drops text that a gateway puts in a block's first event.
  const findings = text.trim() || (sources.length > 0 && "No summary of the findings arrived, only their sources.");
  const list = sources.map(({ title, url, mark }) =>
    `- ${mark ? `[${mark}] ` : ""}${title}: ${url}`.replace(/\s+/g, " "),
  );
  return [`${done} (${price}).`, stray, findings, warning, list.length > 0 && ["Sources:", ...list].join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
