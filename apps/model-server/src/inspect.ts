import type { MessagesRequest } from "@pi-claude/wire-protocol";
import { blockText, sum } from "./count-tokens.ts";
import { modelFacts } from "./models.ts";
import { partKey, promptParts } from "./prompt.ts";
import type { RecordedRequest } from "./recorded-request.ts";

type RequestOrBody = Pick<RecordedRequest, "body"> | MessagesRequest;

/**
 * The input of these requests, priced in uncached tokens. A write costs 1.25 for five minutes and 2 for an hour.
 * A read costs 0.1, or less on the newest models.
 */
export function billedInput(requests: readonly Pick<RecordedRequest, "body" | "usage">[]): number {
  return sum(
    requests.map(({ body, usage }) => {
      const forAnHour = usage.cache_creation.ephemeral_1h_input_tokens;
      const written = 2 * forAnHour + 1.25 * (usage.cache_creation_input_tokens - forAnHour);
      return usage.input_tokens + written + (modelFacts(body.model)?.readPrice ?? 0.1) * usage.cache_read_input_tokens;
    }),
  );
}

/** Where `later` stops repeating `earlier`, as the cache sees them; `undefined` when it only appends. */
export function firstDifference(earlier: RequestOrBody, later: RequestOrBody): string | undefined {
  const laterParts = promptParts(bodyOf(later));
  for (const [index, part] of promptParts(bodyOf(earlier)).entries()) {
    const other = laterParts[index];
    if (!other) return `${part.path}: missing from the later request`;
    const [before, after] = [partKey(part), partKey(other)];
    if (before === after) continue;
    let at = 0;
    while (before[at] === after[at]) at++;
    const excerpt = (key: string): string => key.slice(Math.max(0, at - 80), at + 120);
    return `${part.path}: ${excerpt(before)}\nbecame ${other.path}: ${excerpt(after)}`;
  }
  return undefined;
}

/** The text of the system prompt and of every message, tool calls and results included. */
export function requestText(request: RequestOrBody): string {
  return promptParts(bodyOf(request))
    .flatMap((part) => (part.role === "tools" || part.role === "config" ? [] : blockText(part.value)))
    .join("\n");
}

function bodyOf(request: RequestOrBody): MessagesRequest {
  return "body" in request ? request.body : request;
}
