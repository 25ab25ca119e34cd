import { ClaudeError } from "@pi-claude/wire-protocol";
import { canChat } from "./listing/can-chat.ts";
import { fieldsOf } from "./listing/fields.ts";
import { statedLimits } from "./listing/stated-limits.ts";
import { Connection, type Setup } from "./request/connection.ts";
import { isAnthropics } from "./settings.ts";

/** A model that a gateway serves. The limits are in tokens, where the gateway states them. */
export interface GatewayModel {
  id: string;
  name?: string;
  contextWindow?: number;
  maxTokens?: number;
  /** The gateway says that it is for something else, such as embeddings or images. */
  cannotChat?: true;
}

/** As in pi's options for a request. */
export interface ListOptions {
  signal?: AbortSignal;
  apiKey?: string;
  headers?: Record<string, string | null>;
}

const MAX_MODELS = 1000;
const MAX_PAGES = 100;
const MAX_PAGE_LENGTH = 8 * 1024 * 1024;
const TIMEOUT_MS = 15_000;
const NO_ENDPOINT = [404, 405, 501];

interface Page {
  data: (Record<string, unknown> | null)[];
  has_more?: unknown;
  last_id?: unknown;
}

export async function listModels(setup: Setup, options: ListOptions = {}): Promise<GatewayModel[] | undefined> {
  // pi's catalog describes the public API's models better than its list does.
  if (isAnthropics(setup.baseUrl)) return undefined;
  const models = new Map<string, GatewayModel>();
  const cursors = new Set<string>();
  let after = "";
  while (!cursors.has(after) && cursors.size < MAX_PAGES && models.size < MAX_MODELS) {
    cursors.add(after);
    const page = await fetchPage(setup, options, after);
    if (!page && after === "") return undefined;
    if (!page) throw new ClaudeError("protocol", "The gateway's list of models broke off after its first page.");
    for (const model of page.data.flatMap(toModel)) models.set(model.id, model);
    const last = page.last_id ?? page.data.at(-1)?.id;
    if (page.has_more !== true || typeof last !== "string") break;
    after = last;
  }
  return [...models.values()].slice(0, MAX_MODELS);
}

/** Undefined if what is at that path is not a list of models. */
async function fetchPage(setup: Setup, options: ListOptions, after: string): Promise<Page | undefined> {
  const connection = new Connection(setup, { ...options, timeoutMs: TIMEOUT_MS });
  const query = new URLSearchParams({ limit: String(MAX_MODELS), ...(after && { after_id: after }) });
  try {
    const text = await (await connection.send({ path: `/v1/models?${query}` })).text(MAX_PAGE_LENGTH);
    if (text.length > MAX_PAGE_LENGTH) throw new ClaudeError("too_large", "The list of models is over 8 MiB.");
    const page = JSON.parse(text);
    if (Array.isArray(page)) return { data: page };
    return Array.isArray(page?.data) ? page : undefined;
  } catch (thrown) {
    const error = connection.explain(thrown);
    const isWebPage = connection.status === 200 && error.code === "config";
    if (thrown instanceof SyntaxError || isWebPage || NO_ENDPOINT.includes(connection.status ?? 0)) return undefined;
    throw error;
  } finally {
    connection.close(false);
  }
}

function toModel(entry: Page["data"][number]): GatewayModel[] {
  const { id, display_name: name } = entry ?? {};
  // An id with a star is a routing rule, which no request can name.
  if (!isLabel(id) || id.includes("*")) return [];
  const fields = fieldsOf(entry);
  return [
    { id, ...(isLabel(name) && { name }), ...statedLimits(fields), ...(!canChat(fields) && { cannotChat: true }) },
  ];
}

/** It is shown in a terminal. */
function isLabel(value: unknown): value is string {
  return typeof value === "string" && /^\P{C}{1,256}$/u.test(value);
}
