import type * as pi from "@mariozechner/pi-ai";
import { thinkingFields, withoutBlocked } from "@pi-claude/pi-stream";
import { createToolMap, type ToolMap } from "@pi-claude/tool-mapping";
import { ClaudeError, type MessagesRequest, modelTraits } from "@pi-claude/wire-protocol";
import { toEntries } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { type Hash, History } from "../history/history.ts";
import { readNotes } from "../history/notes.ts";
import type { NotesKey } from "../history/notes-key.ts";
import { describeLaunch, type Launch, type LaunchPlace, TOOL_PREFIX } from "../launch/describe-launch.ts";
import type { Headers } from "../launch/request-env.ts";
import type { PiModule, Request } from "../pi-types.ts";
import { convertHistory } from "./convert-history.ts";
import { keepsChangesInPlace, placeChanges, promptChangeBlocks, toolChangeBlocks } from "./place-changes.ts";

/** A request of pi's, in the terms of the CLI. */
export interface Prepared {
  launch: Launch;
  /** It ends with a user turn, and any changes of the prompt or tools that came with it. */
  history: History;
  tools: ToolMap;
  maxTokens: number;
  headers: Headers;
  notesKey: NotesKey;
}

/** Goes by way of a Messages request, which `onPayload` sees and may replace. */
export async function prepare(
  { ai, hash, notesKey }: { ai: PiModule; hash: Hash; notesKey: NotesKey },
  place: LaunchPlace,
  { model, context, options }: Request,
): Promise<Prepared> {
  const { systemPrompt: mode = "pi", tools: dialect = "pi" } = options.aside ? {} : place.settings;
  const form = formOf(place);
  const mapTools = (list: pi.Tool[]): ToolMap => createToolMap(list, { prefix: TOOL_PREFIX, dialect });
  const changesInPlace = form.keepsNotes && keepsChangesInPlace(ai, model, context);
  // The CLI's built-ins are fixed when it starts.
  const canPlace = (tool: pi.Tool): boolean => mapTools([tool]).builtins.length === 0;
  const allowed = { ...context, messages: withoutBlocked(context.messages) };
  const placed = placeChanges(ai, allowed, changesInPlace ? canPlace : undefined);
  const tools = mapTools([...placed.tools, ...placed.added.keys()]);
  const late = new Set([...placed.added.keys()].map(({ name }) => tools.wireName(name)));
  const { messages, notes } = convertHistory(placed.messages, model, {
    tools,
    notesOf: (reply) => {
      const stored = readNotes(reply, mode, notesKey);
      // Another model may take an image that this one refused.
      return stored && reply.model !== model.id ? { ...stored, refusedImages: undefined } : stored;
    },
    changeBlocks: (change) => [
      ...(mode === "claude" ? [] : promptChangeBlocks(ai, change)),
      ...toolChangeBlocks(change, placed, tools),
    ],
  });
  const built: MessagesRequest = {
    model: model.id,
    ...thinkingFields(model, options),
    system: placed.prompt ? [{ type: "text", text: placed.prompt.toWellFormed() }] : [],
    tools: tools.definitions.filter(({ name }) => !late.has(name)),
    messages,
    stream: true,
  };
  const request = checked((await options.onPayload?.(built, model)) ?? built);
  const headers = { ...model.headers, ...options.headers };
  const launch = describeLaunch(place, request, {
    mode,
    builtins: tools.builtins,
    contextWindow: model.contextWindow,
    compat: model.compat,
    cacheRetention: options.cacheRetention,
    headers,
    changesInPlace,
  });
  const opening = {
    preamble: [mode, launch.prompt, launch.tools.filter(({ name }) => !late.has(TOOL_PREFIX + name)), launch.builtins],
    bindsThinking: modelTraits(request.model === model.id ? model : request.model).bindsThinking,
  };
  const history = History.of(form.shape(toEntries(request.messages, notes)), opening, hash);
  return { launch, history, tools, maxTokens: request.max_tokens, headers, notesKey };
}

function checked(payload: unknown): MessagesRequest {
  const { messages } = payload as MessagesRequest;
  if (Array.isArray(messages) && messages.findLast(({ role }) => role !== "system")?.role === "user") {
    return payload as MessagesRequest;
  }
  throw new ClaudeError("refused", "A payload hook returned a request that does not end with a user message.");
}
