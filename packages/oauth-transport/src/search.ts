import {
  type Model,
  noSearchResults,
  ReplyReader,
  refusesSearch,
  type SearchOptions,
  type SearchQuery,
  type SearchResult,
  searchNotAvailable,
  thinkingFields,
} from "@pi-claude/pi-stream";
import { ClaudeError, type StreamEvent } from "@pi-claude/wire-protocol";
import { Connection, type Setup } from "./request/connection.ts";
import { piHeaders } from "./request/headers.ts";

const MAX_SEARCHES = 5;
const MAX_OUTPUT = 8192;
const PROMPT = "Search the web for the user's query. Report what you find, briefly, and name the sources.";

/** One request, in which the service runs the searches itself. */
export async function search(
  setup: Setup,
  model: Model,
  query: SearchQuery,
  options: SearchOptions = {},
): Promise<SearchResult> {
  const connection = new Connection(setup, { ...options, headers: piHeaders(model, options) });
  const reader = new ReplyReader(setup.ai, model, (message) => setup.report({ type: "notice", message }));
  const found: Findings = { text: "", sources: new Map(), answered: 0, errors: [] };
  try {
    const events = connection.stream({ path: "/v1/messages", json: JSON.stringify(searchRequest(model, query)) });
    for await (const event of reader.read(events)) collect(found, event);
    checkFindings(found, reader);
    const { text, sources, billed, answered } = found;
    const cutShort = reader.stopReason !== "end_turn";
    return {
      text,
      cutShort,
      sources: [...sources.values()],
      searches: billed ?? answered,
      model: model.id,
      usage: reader.usage,
    };
  } catch (thrown) {
    const error = connection.explain(thrown);
    throw connection.status !== 200 && refusesSearch(error) ? searchNotAvailable(error.message) : error;
  } finally {
    connection.close(reader.stopReason !== undefined);
  }
}

function searchRequest(model: Model, { query, allowedDomains, blockedDomains }: SearchQuery): object {
  const tool = {
    type: "web_search_20250305",
    name: "web_search",
    max_uses: MAX_SEARCHES,
    allowed_domains: allowedDomains?.length ? allowedDomains : undefined,
    blocked_domains: blockedDomains?.length ? blockedDomains : undefined,
  };
  return {
    model: model.id,
    ...thinkingFields(model, { maxTokens: MAX_OUTPUT }),
    system: PROMPT,
    messages: [{ role: "user", content: query.toWellFormed() }],
    tools: [tool],
    stream: true,
  };
}

interface Findings {
  text: string;
  /** By address. */
  sources: Map<string, SearchResult["sources"][number]>;
  /** Searches that gave a list of results. */
  answered: number;
  /** Searches that the service counts, if it says. */
  billed?: number;
  /** The code of each search that failed. */
  errors: string[];
}

interface ResultBlock {
  type: string;
  content?: Page[] | { error_code?: string };
  citations?: Page[] | null;
}

type Page = { url?: unknown; title?: unknown } | null | undefined;

function collect(found: Findings, event: StreamEvent): void {
  if (event.type === "content_block_delta" && event.delta.type === "text_delta") found.text += event.delta.text;
  if (event.type === "content_block_delta") addSources(found, [(event.delta as { citation?: Page }).citation]);
  if (event.type === "message_delta") {
    const usage = event.usage as { server_tool_use?: { web_search_requests?: number } };
    found.billed = usage.server_tool_use?.web_search_requests ?? found.billed;
  }
  if (event.type !== "content_block_start") return;
  const { type, content, citations } = event.content_block as ResultBlock;
  if (Array.isArray(citations)) addSources(found, citations);
  if (type !== "web_search_tool_result") return;
  if (found.text && !found.text.endsWith("\n\n")) found.text += "\n\n";
  if (!Array.isArray(content)) return void found.errors.push(content?.error_code ?? "unknown");
  found.answered++;
  addSources(found, content);
}

/** A gateway may cite a page that is in no list of results. */
function addSources({ sources }: Findings, pages: Page[]): void {
  for (const page of pages) {
    const { url, title } = page ?? {};
    if (typeof url !== "string" || sources.has(url)) continue;
    sources.set(url, { title: typeof title === "string" ? title : url, url });
  }
}

/** Text with no search behind it is the model's memory, and must not pass for findings. */
function checkFindings({ answered, errors: [error] }: Findings, { stopReason, explanation }: ReplyReader): void {
  if (stopReason === "refusal") throw new ClaudeError("refused", explanation ?? "The model refused the search.");
  if (answered === 0) throw noSearchResults(error);
}
