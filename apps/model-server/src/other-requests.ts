import type { ServerResponse } from "node:http";
import { textTokens } from "./count-tokens.ts";
import type { OtherRequest } from "./recorded-request.ts";
import { apiFailure } from "./reply.ts";
import { sendFailure, sendJson } from "./send-reply.ts";

export interface ModelListing {
  /** Ids, or whole entries as a gateway might write them. */
  models: (string | { id: string; [field: string]: unknown })[];
  /** The most entries on a page, whatever `limit` the client asks for. */
  pageSize?: number;
}

const DEFAULT_LIMIT = 20;

/** Answers whatever is not a message request: probes, token counts and the list of models. */
export function answerOther(
  { method, path, body }: OtherRequest,
  response: ServerResponse,
  { bytesPerToken, listing }: { bytesPerToken: number; listing: ModelListing | undefined },
): void {
  const { pathname, searchParams } = new URL(path, "http://127.0.0.1");
  if (method === "HEAD") {
    response.end();
  } else if (pathname.endsWith("/count_tokens")) {
    sendJson(response, 200, { input_tokens: textTokens(body, bytesPerToken) });
  } else if (listing && method === "GET" && pathname.endsWith("/v1/models")) {
    sendJson(response, 200, modelsPage(listing, searchParams));
  } else {
    sendFailure(response, apiFailure(404, "not_found_error", "Not found"));
  }
}

function modelsPage({ models, pageSize = 1000 }: ModelListing, query: URLSearchParams): object {
  const entries = models.map((model) =>
    typeof model === "string"
      ? { type: "model", id: model, display_name: model, created_at: "2025-01-01T00:00:00Z" }
      : model,
  );
  const start = entries.findIndex(({ id }) => id === query.get("after_id")) + 1;
  const end = start + Math.min(pageSize, Number(query.get("limit") ?? DEFAULT_LIMIT));
  const data = entries.slice(start, end);
  return { data, has_more: end < entries.length, first_id: data[0]?.id ?? null, last_id: data.at(-1)?.id ?? null };
}
