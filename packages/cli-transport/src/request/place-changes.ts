import type * as pi from "@mariozechner/pi-ai";
import type { Context, Message, SystemMessage } from "@pi-claude/pi-stream";
import type { ToolMap } from "@pi-claude/tool-mapping";
import { type ContentBlock, modelTraits } from "@pi-claude/wire-protocol";
import { hasVersion1Notes } from "../history/notes.ts";
import type { Model, PiModule } from "../pi-types.ts";
import { textBlocks } from "./convert-blocks.ts";

/** A context, split into what opens the request and what follows. */
export interface Placed {
  prompt: string | undefined;
  tools: pi.Tool[];
  /** Each tool that a later message adds, and that message. */
  added: Map<pi.Tool, SystemMessage>;
  /** Its system messages are the changes that go in at their place. */
  messages: Message[];
}

/** Whether changes of the prompt and tools can go in at their place, which keeps the prompt cache. */
export function keepsChangesInPlace(ai: PiModule, model: Model, { messages }: Context): boolean {
  const { id, bindsThinking } = modelTraits(model);
  const { supportsMidConvoToolChanges } = (model.compat ?? {}) as { supportsMidConvoToolChanges?: boolean };
  // pi's catalog lacks the newest models. Every known one that binds its thinking takes changes too.
  const modelCan = supportsMidConvoToolChanges ?? (id !== undefined && bindsThinking);
  // A conversation with such notes was cached with all its changes at the start.
  return modelCan && ai.renderSystemMessageUpdate !== undefined && !messages.some(hasVersion1Notes);
}

/**
 * A change that the CLI cannot make in place is folded into the opening, along with all earlier ones. That costs one
 * cache miss. `canPlace` says whether a tool may come and go in place; without it, every change is folded.
 */
export function placeChanges(ai: PiModule, given: Context, canPlace?: (tool: pi.Tool) => boolean): Placed {
  const context = ai.normalizeContext?.(given) ?? given;
  const changes = context.messages.filter((message) => message.role === "system");
  const open = (count: number): Omit<Placed, "messages"> => ({
    prompt: ai.getCurrentSystemPrompt?.(changes.slice(0, count)) ?? context.systemPrompt,
    tools: ai.getCurrentTools?.(changes.slice(0, count)) ?? context.tools ?? [],
    added: new Map(),
  });

  let folded = canPlace ? 1 : changes.length;
  let opening = open(folded);
  for (const [at, change] of changes.entries()) {
    if (at < folded || (canPlace && place(change, opening, canPlace))) continue;
    folded = at + 1;
    opening = open(folded);
  }
  const inPlace = new Set(changes.slice(folded));
  return { ...opening, messages: context.messages.filter((one) => one.role !== "system" || inPlace.has(one)) };
}

/** The tools that a change adds and removes, in the blocks that pi's own provider uses. */
export function toolChangeBlocks(change: SystemMessage, { added }: Placed, tools: ToolMap): ContentBlock[] {
  const { toolsAdded = [], toolsRemoved = [] } = change;
  const reference = (name: string) => ({ type: "tool_reference", name: tools.wireName(name) }) as const;
  const removals = toolsRemoved
    .filter(({ name }) => !toolsAdded.some((tool) => tool.name === name))
    .map(({ name }): ContentBlock => ({ type: "tool_removal", tool: reference(name) }));
  const additions = toolsAdded.map((tool): ContentBlock => {
    const isNew = added.get(tool) === change;
    const definition = isNew && tools.definitions.find(({ name }) => name === tools.wireName(tool.name));
    return { type: "tool_addition", tool: definition ? { type: "tool_definition", definition } : reference(tool.name) };
  });
  return [...removals, ...additions];
}

/** A change of the prompt, in pi's words. */
export function promptChangeBlocks(ai: PiModule, change: SystemMessage): ContentBlock[] {
  return textBlocks(ai.renderSystemMessageUpdate?.(change));
}

/** Notes the tools that the change adds. False if it cannot be made in place. */
function place(
  change: SystemMessage,
  { tools, added }: Omit<Placed, "messages">,
  canPlace: (tool: pi.Tool) => boolean,
): boolean {
  const declared = new Map([...tools, ...added.keys()].map((tool) => [tool.name, tool]));
  for (const tool of change.toolsAdded ?? []) {
    const earlier = declared.get(tool.name);
    // The CLI keeps one definition for each name, and the service wants at least one tool from the start.
    if (!canPlace(tool) || tools.length === 0 || (earlier && definitionOf(earlier) !== definitionOf(tool)))
      return false;
    if (!earlier) added.set(tool, change);
  }
  const removed = (change.toolsRemoved ?? []).map(({ name }) => declared.get(name));
  return removed.every((tool) => !tool || canPlace(tool));
}

function definitionOf({ description, parameters }: pi.Tool): string {
  return JSON.stringify([description, parameters]);
}
