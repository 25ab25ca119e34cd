import type * as pi from "@mariozechner/pi-ai";
import type { Context, Model, PiModule, SystemMessage } from "@pi-claude/pi-stream";
import { modelTraits } from "@pi-claude/wire-protocol";
import { hasVersion1Notes } from "../history/notes.ts";
import { shortcomingsOf } from "../launch/older-versions.ts";
import { nameOf, wayOut } from "../version.ts";

/** What opens a request. */
interface Opening {
  systemPrompt: string | undefined;
  tools: pi.Tool[];
  /** By name, these tools and those that later messages add. */
  declared: Map<string, pi.Tool>;
}

/** Whether changes of the prompt and tools can go in at their place, which keeps the prompt cache. */
export function keepsChangesInPlace(ai: PiModule, model: Model, { messages }: Context, version?: string): boolean {
  if (shortcomingsOf(version).includes("misplaces changes")) return false;
  const { id, bindsThinking } = modelTraits(model);
  const { supportsMidConvoToolChanges } = (model.compat ?? {}) as { supportsMidConvoToolChanges?: boolean };
  // pi's catalog lacks the newest models. Every known one that binds its thinking takes changes too.
  const modelCan = supportsMidConvoToolChanges ?? (id !== undefined && bindsThinking);
  // A conversation with such notes was cached with all its changes at the start.
  return modelCan && ai.normalizeContext !== undefined && !messages.some(hasVersion1Notes);
}

/** What to tell the user if a change costs a cache miss only because of the CLI's version. */
export function foldingNotice(ai: PiModule, model: Model, context: Context, version?: string): string | undefined {
  if (!shortcomingsOf(version).includes("misplaces changes")) return undefined;
  const hasChanged = context.messages.filter(({ role }) => role === "system").length > 1;
  if (!hasChanged || !keepsChangesInPlace(ai, model, context)) return undefined;
  const cost = "so each one misses the prompt cache, and can cost the model its earlier thinking";
  return `${nameOf(version)} cannot send a change of the prompt or tools at its place, ${cost}. ${wayOut(version)}`;
}

/**
 * A change that the CLI cannot make in place is folded into the opening, along with all earlier ones. That costs one
 * cache miss. `canPlace` says whether a tool may come and go in place; without it, every change is folded.
 */
export function placeChanges(ai: PiModule, context: Context, canPlace?: (tool: pi.Tool) => boolean): Context {
  const changes = context.messages.filter((message) => message.role === "system");
  function open(count: number): Opening {
    const tools = ai.getCurrentTools?.(changes.slice(0, count)) ?? context.tools ?? [];
    const systemPrompt = ai.getCurrentSystemPrompt?.(changes.slice(0, count)) ?? context.systemPrompt;
    return { systemPrompt, tools, declared: new Map(tools.map((tool) => [tool.name, tool])) };
  }

  let folded = canPlace ? 1 : changes.length;
  let opening = open(folded);
  for (const [at, change] of changes.entries()) {
    if (at < folded || (canPlace && place(change, opening, canPlace))) continue;
    folded = at + 1;
    opening = open(folded);
  }
  const inPlace = new Set(changes.slice(folded));
  const messages = context.messages.filter((one) => one.role !== "system" || inPlace.has(one));
  return { systemPrompt: opening.systemPrompt, tools: opening.tools, messages };
}

/** Notes the tools that the change adds. False if it cannot be made in place. */
function place(change: SystemMessage, { tools, declared }: Opening, canPlace: (tool: pi.Tool) => boolean): boolean {
  for (const tool of change.toolsAdded ?? []) {
    const earlier = declared.get(tool.name);
    // The CLI keeps one definition for each name, and the service wants at least one tool from the start.
    if (!canPlace(tool) || tools.length === 0 || (earlier && definitionOf(earlier) !== definitionOf(tool)))
      return false;
    if (!earlier) declared.set(tool.name, tool);
  }
  const removed = (change.toolsRemoved ?? []).map(({ name }) => declared.get(name));
  return removed.every((tool) => !tool || canPlace(tool));
}

function definitionOf({ description, parameters }: pi.Tool): string {
  return JSON.stringify([description, parameters]);
}
