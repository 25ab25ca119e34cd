import type { MessagesRequest } from "@pi-claude/wire-protocol";
import { partTokens, sum } from "./count-tokens.ts";
import { type Aliases, type ModelFacts, modelFacts } from "./models.ts";
import { cacheMarkers, nestedBlocks, type Part, promptParts } from "./prompt.ts";
import { invalid, MAX_REQUEST_BYTES, type Refusal, TOO_LARGE, unknownModel } from "./refusal.ts";
import { messagesProblem, toolsProblem } from "./validate-content.ts";
import { fieldsProblem } from "./validate-fields.ts";
import { settingsProblem } from "./validate-settings.ts";

export interface Limits {
  /** Default 4. */
  bytesPerToken?: number;
  /** Default: the model's own. */
  contextWindow?: number | ((model: string) => number);
  /** Further ids, as a gateway or a cloud has them: `{ "team-fast": "claude-haiku-4-5" }`. */
  aliases?: Aliases;
}

export const DEFAULT_BYTES_PER_TOKEN = 4;

/** Why the service would refuse this request, if it would. Only a server can check thinking signatures. */
export function validateRequest(body: MessagesRequest, limits: Limits = {}): Refusal | undefined {
  if (Buffer.byteLength(JSON.stringify(body)) > MAX_REQUEST_BYTES) return TOO_LARGE;
  const result = admit(body, limits);
  return result.type === "refused" ? result.refusal : undefined;
}

type Admission =
  { type: "refused"; refusal: Refusal } | { type: "admitted"; facts: ModelFacts; parts: Part[]; tokens: number[] };

export function admit(body: MessagesRequest, limits: Limits): Admission {
  if (!body.model) return { type: "refused", refusal: invalid("model: Field required") };
  const facts = modelFacts(body.model, limits.aliases);
  if (!facts) return { type: "refused", refusal: unknownModel(body.model) };
  const malformed =
    fieldsProblem(body) ??
    settingsProblem(body, facts) ??
    encodingProblem(body) ??
    toolsProblem(body, facts) ??
    messagesProblem(body, facts);
  if (malformed) return { type: "refused", refusal: invalid(malformed) };

  const { bytesPerToken = DEFAULT_BYTES_PER_TOKEN, contextWindow = facts.contextWindow } = limits;
  const parts = promptParts(body);
  const tokens = parts.map((part) => partTokens(part, bytesPerToken));
  const window = typeof contextWindow === "number" ? contextWindow : contextWindow(body.model);
  const input = sum(tokens);
  const excess =
    markersProblem(parts) ??
    sizeProblem(parts, input, window) ??
    (facts.reservesOutput ? outputProblem(body, input, window) : undefined);
  return excess ? { type: "refused", refusal: invalid(excess) } : { type: "admitted", facts, parts, tokens };
}

function encodingProblem(body: MessagesRequest): string | undefined {
  return hasLoneSurrogate(body) ? "The request body is not valid JSON: lone surrogate in string" : undefined;
}

function hasLoneSurrogate(value: unknown): boolean {
  if (typeof value === "string") return !value.isWellFormed();
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, inner]) => !key.isWellFormed() || hasLoneSurrogate(inner));
}

function markersProblem(parts: Part[]): string | undefined {
  const markers = parts.flatMap(cacheMarkers);
  if (markers.length > 4) return `A maximum of 4 blocks with cache_control may be provided. Found ${markers.length}.`;
  const misordered = markers.some(({ ttl }, index) => index > 0 && ttl === "1h" && markers[index - 1]?.ttl !== "1h");
  return misordered ? "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block" : undefined;
}

function sizeProblem(parts: Part[], tokens: number, window: number): string | undefined {
  const blocks = parts.flatMap((part) => (part.role === "user" ? [part.value, ...nestedBlocks(part.value)] : []));
  const images = blocks.filter(({ type }) => type === "image").length;
  const maxImages = window <= 200_000 ? 100 : 600;
  if (images > maxImages) return `too much media: ${images} images > ${maxImages} maximum`;
  return tokens > window ? `prompt is too long: ${tokens} tokens > ${window} maximum` : undefined;
}

function outputProblem({ max_tokens }: MessagesRequest, input: number, window: number): string | undefined {
  if (input + max_tokens <= window) return undefined;
  return `input length and \`max_tokens\` exceed context limit: ${input} + ${max_tokens} > ${window}, decrease input length or \`max_tokens\` and try again`;
}
