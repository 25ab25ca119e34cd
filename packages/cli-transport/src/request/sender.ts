import type { PiModule, PiRequest, Request, Sender } from "@pi-claude/pi-stream";
import type { ToolMap } from "@pi-claude/tool-mapping";
import { ClaudeError, modelTraits, type StreamEvent } from "@pi-claude/wire-protocol";
import type { Call } from "../calls.ts";
import { NoteIndex, toEntries } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { History } from "../history/history.ts";
import { type Notes, readNotes } from "../history/notes.ts";
import type { NotesKey } from "../history/notes-key.ts";
import { describeLaunch, TOOL_PREFIX } from "../launch/describe-launch.ts";
import type { GateSetup } from "../pool/gate.ts";
import { arrangeContext, type NotesOf } from "./arrange-context.ts";
import { inCachedForm } from "./cached-form.ts";
import type { Dispatcher, Job } from "./dispatcher.ts";
import { foldingNotice, keepsChangesInPlace } from "./place-changes.ts";

export interface SenderSetup extends GateSetup {
  ai: PiModule;
  notesKey: NotesKey;
  dispatcher(): Promise<Dispatcher>;
}

/** Gives one request to a `claude` process. For the purpose `"spare"`, a process only loads it, and no reply comes. */
export function openSender(setup: SenderSetup, given: Request, call: Call, purpose: "answer" | "spare"): Sender {
  const { ai, launcher, notesKey, emit } = setup;
  const { model, context, options } = given;
  const { place } = launcher;
  const form = formOf(place);
  const { systemPrompt: mode = "pi", tools: dialect = "pi" } = options.aside ? {} : place.settings;
  const toolOptions = { prefix: TOOL_PREFIX, dialect };
  const replyFields = {};
  const notes = new NoteIndex();
  let changesInPlace = false;
  let builtins: ToolMap["builtins"] = [];
  /** The tools that the conversation adds on its way. */
  let late = new Set<string>();

  const notesOf: NotesOf = (reply): Notes | undefined => {
    const stored = readNotes(reply, mode, notesKey);
    // Another model may take an image that this one refused.
    return stored && reply.model !== model.id ? { ...stored, refusedImages: undefined } : stored;
  };

  function prepare(): ReturnType<Sender["prepare"]> {
    changesInPlace = form.keepsNotes && keepsChangesInPlace(ai, model, context, place.version);
    const message = form.keepsNotes && purpose === "answer" && foldingNotice(ai, model, context, place.version);
    if (message) emit({ type: "notice", message });
    // The CLI sets the effort, the cache markers and the fields of each tool itself.
    const compat = {
      supportsMidConvoSystemMessages: changesInPlace,
      supportsMidConvoToolChanges: changesInPlace,
      supportsMidConvoEffort: false,
      supportsEagerToolInputStreaming: false,
      allowEmptySignature: false,
    };
    return {
      // pi treats some servers specially by their address. Which server the CLI talks to is its own business.
      model: { ...model, baseUrl: "https://pi-claude.invalid" },
      compat,
      context: arrangeContext(ai, given, { notesOf, toolOptions, changesInPlace }),
      options: { ...options, maxTokens: options.maxTokens ?? model.maxTokens, cacheRetention: "none" },
    };
  }

  async function* send(request: PiRequest): AsyncGenerator<StreamEvent, void> {
    const { messages, max_tokens: maxTokens } = request;
    if (!Array.isArray(messages) || messages.findLast(({ role }) => role !== "system")?.role !== "user") {
      throw new ClaudeError("refused", "A payload hook returned a request that does not end with a user message.");
    }
    const dispatcher = await setup.dispatcher();
    const headers = { ...model.headers, ...options.headers };
    const { contextWindow, compat } = model;
    const { cacheRetention } = options;
    const choices = { mode, builtins, contextWindow, compat, cacheRetention, headers, changesInPlace };
    const launch = describeLaunch(place, request, choices);
    const opening = {
      preamble: [mode, launch.prompt, launch.tools.filter(({ name }) => !late.has(TOOL_PREFIX + name)), builtins],
      bindsThinking: modelTraits(request.model === model.id ? model : request.model).bindsThinking,
    };
    const history = History.of(form.shape(toEntries(messages, notes)), opening, dispatcher.hash);
    const job: Job = { model, options, call, launch, history, maxTokens, headers, replyFields, notesKey };
    if (purpose === "spare") dispatcher.prewarm(job);
    else yield* dispatcher.answer(job);
  }

  return {
    signal: call.signal,
    tools: { ...toolOptions, loosened: ["prefer", "require"] },
    replyFields,
    prepare,
    shape(built, translation) {
      const { request, replies, addedTools } = inCachedForm(built, translation, mode);
      for (const { content, stored } of replies) notes.add(content, notesOf(stored));
      [builtins, late] = [translation.tools.builtins, addedTools];
      return request;
    },
    send,
    notify: (message) => emit({ type: "notice", message }),
    learnFrom: (thrown) => purpose === "answer" && launcher.needsOtherForm(place, thrown),
    explain: call.explain,
    close: call.close,
  };
}
