import {
  type Model,
  noSearchResults,
  noUsage,
  type PiModule,
  refusesSearch,
  type SearchResult,
  searchNotAvailable,
  updateUsage,
} from "@pi-claude/pi-stream";
import {
  type AssistantFrame,
  ClaudeError,
  type CliFrame,
  modelTraits,
  type ResultFrame,
} from "@pi-claude/wire-protocol";
import { resultError } from "../reply/result-error.ts";

/** The frame in which the CLI reports what its tool returned. `results` holds the model's words and lists of links. */
interface Outcome {
  message?: { content?: { is_error?: boolean; content?: unknown }[] };
  tool_use_result?: { results?: (string | { content?: SearchResult["sources"] } | null)[] };
  tool_result_meta?: { non_execution_kind?: string }[];
}

type Counts = Partial<
  Record<
    "inputTokens" | "outputTokens" | "cacheReadInputTokens" | "cacheCreationInputTokens" | "webSearchRequests",
    number
  >
>;

const FAILED_SEARCH = /^Web search error: (\w+)/;

/** The findings in the frames of a search, or throws why there are none. */
export function readSearch(ai: PiModule, model: Model, frames: CliFrame[]): SearchResult {
  const outcome = frames.flatMap((frame) =>
    frame.type === "unknown" && frame.frame.type === "user" ? (frame.frame as Outcome) : [],
  )[0];
  // A CLI without the tool can exit before it has told us its settings, and then either cause may hold.
  if (!outcome) {
    throw searchNotAvailable(
      "The claude program offers none with this sign-in or model, or its settings have WebSearch in permissions.deny.",
    );
  }
  const [block] = outcome.message?.content ?? [];
  if (block?.is_error) throw toolError(String(block.content), outcome, frames);

  const results = outcome.tool_use_result?.results ?? [];
  const words = results.filter((part) => typeof part === "string");
  const lists = results.flatMap((part) => (typeof part === "object" && part?.content ? [part.content] : []));
  if (lists.length === 0) throw noSearchResults(words.flatMap((part) => FAILED_SEARCH.exec(part)?.[1] ?? [])[0]);
  const sources = new Map(lists.flat().map(({ title, url }) => [url, { title: title ?? url, url }]));

  const result = frames.find((frame) => frame.type === "result") as { modelUsage?: Record<string, Counts> } | undefined;
  const [id = model.id, counts = {}] = Object.entries(result?.modelUsage ?? {})[0] ?? [];
  const usage = noUsage();
  // The CLI may search with a smaller model of its own choice.
  const { id: used, cost } = modelTraits(id);
  updateUsage(ai, used === modelTraits(model).id ? model : { ...model, cost }, usage, {
    input_tokens: counts.inputTokens,
    output_tokens: counts.outputTokens,
    cache_read_input_tokens: counts.cacheReadInputTokens,
    cache_creation_input_tokens: counts.cacheCreationInputTokens,
  });
  const searches = counts.webSearchRequests ?? lists.length;
  return { text: words.join("\n\n"), sources: [...sources.values()], searches, model: id, usage };
}

function toolError(text: string, { tool_result_meta }: Outcome, frames: CliFrame[]): ClaudeError {
  const limit = frames.findLast((frame) => frame.type === "rate_limit_event")?.rate_limit_info;
  const notRun = tool_result_meta?.[0]?.non_execution_kind !== undefined || text.startsWith("<tool_use_error>");
  if (notRun) return new ClaudeError("refused", `The search was not run: ${text.replace(/<\/?tool_use_error>/g, "")}`);
  // The CLI words a spent plan itself, and leaves out the status.
  const api_error_status = limit?.status === "rejected" ? 429 : undefined;
  const failed: ResultFrame = { type: "result", subtype: "success", result: text, api_error_status };
  // A tool's error comes without the CLI's class for it.
  const signedOut = text.includes("Please run /login");
  const failure = signedOut ? ({ error: "authentication_failed" } as AssistantFrame) : undefined;
  const error = resultError(failed, { limit, failure });
  return refusesSearch(error) ? searchNotAvailable(error.message) : error;
}
