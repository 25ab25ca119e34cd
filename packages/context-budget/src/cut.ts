import { createHash } from "node:crypto";
import { type CacheControl, type ContentBlock, contentBlocks, type Message } from "@pi-claude/wire-protocol";
import type { Scale, Weighed } from "./estimate.ts";
import { smallest } from "./estimate.ts";
import { type ImageCut, imageSizes, noteImages } from "./images.ts";
import { clipMessage, shorten, withoutThinking } from "./shorten.ts";
import { isThinking, settledLength } from "./turns.ts";

/**
 * What to leave out of the first `length` messages. Their thinking was signed for another prefix, so it goes too.
 * Later messages are sent as they are, which keeps requests append-only for as long as the cut stands.
 */
export interface Cut extends ImageCut {
  length: number;
  fingerprint: string;
  /** Messages before this one are dropped, except the user messages in `keep`. */
  dropBefore: number;
  keep: number[];
  /** Steps before this message are stubs. */
  elideBefore: number;
  /** From this message on, each text of a step keeps `bytes`. */
  clip?: { from: number; bytes: number };
  /** Older messages that are too large, by index, and the bytes that each of their texts keeps. */
  clipped?: Record<number, number>;
  /**
   * A large message that later cuts will keep too. With a cache marker of its own, it is still cached after them. The
   * claude program places its own markers, so through it each cut pays for that message again.
   */
  cacheAt?: number;
}

export interface CutHistory {
  messages: Message[];
  omitted: CutOmissions;
}

export interface CutOmissions {
  /** Dropped, or sent without the middle of their text. */
  messages: number;
  /** Elided or clipped, in messages that are sent. */
  toolResults: number;
  /** Taken from messages that are sent. */
  images: number;
}

export function marker(): Message {
  return { role: "user", content: [{ type: "text", text: "[Earlier messages omitted to fit the context window.]" }] };
}

/** A cut that takes only the thinking. */
export function emptyCut(history: Weighed, scale: Scale): Cut {
  const length = settledLength(history.messages);
  const print = fingerprint(history, length, scale);
  return { length, fingerprint: print, dropBefore: 0, keep: [], elideBefore: 0, notedImages: 0 };
}

export function takesText({ dropBefore, elideBefore, clip, clipped = {} }: Cut): boolean {
  return dropBefore + elideBefore > 0 || clip !== undefined || Object.keys(clipped).length > 0;
}

export function takesOnlyThinking(cut: Cut): boolean {
  return !takesText(cut) && cut.notedImages === 0;
}

/** How many images are notes before the first that is sent. */
export function oldestImagesGone(cut: Cut | undefined): number {
  return smallest(cut?.notedImages ?? 0, cut?.sparedImages?.from);
}

/** False once the history was compacted, branched or edited. */
export function cutApplies(cut: Cut, history: Weighed, scale: Scale): boolean {
  return cut.length <= history.messages.length && cut.fingerprint === fingerprint(history, cut.length, scale);
}

export function applyCut(history: Message[], cut: Cut, extraMarker?: CacheControl): CutHistory {
  const messages: Message[] = [];
  const omitted = { messages: 0, toolResults: 0, images: 0 };
  const carried = new CarriedInstructions();
  const keep = new Set(cut.keep);
  let inGap = false;
  for (const [index, message] of noteImages(history, cut).entries()) {
    if (index < cut.dropBefore && !keep.has(index)) {
      if (message.role === "system") carried.add(message);
      else {
        if (!inGap) messages.push(marker());
        inGap = true;
        omitted.messages++;
      }
      continue;
    }
    inGap = false;
    // A system message has to stand after the user's turn.
    if (message.role !== "user") messages.push(...carried.take());
    if (index >= cut.length) {
      messages.push(message);
      continue;
    }
    const sent = shortened(message, index, cut);
    const results = changedResults(message, sent);
    omitted.toolResults += results;
    if (results === 0 && cut.clipped?.[index] !== undefined) omitted.messages++;
    messages.push(index === cut.cacheAt && extraMarker ? withMarker(sent, extraMarker) : withoutThinking(sent));
  }
  messages.push(...carried.take());
  const undropped = history.filter((_, index) => index >= cut.dropBefore || keep.has(index));
  omitted.images = imageSizes(undropped).length - imageSizes(messages).length;
  return { messages, omitted };
}

/** A message that is not dropped, as the cut leaves it. */
export function shortened(message: Message, index: number, { elideBefore, clip, clipped }: Cut): Message {
  const bytes = clipped?.[index];
  const kept = bytes === undefined ? message : clipMessage(message, bytes);
  if (index < elideBefore) return shorten(kept, 0);
  return clip && index >= clip.from ? shorten(kept, clip.bytes) : kept;
}

function changedResults(before: Message, after: Message): number {
  if (before === after) return 0;
  const blocks = contentBlocks(before);
  return contentBlocks(after).filter((block, index) => block.type === "tool_result" && block !== blocks[index]).length;
}

/**
 * Samples each block, since hashing megabytes on every request would cost more than the rest of a fit. An edit that
 * goes unseen leaves roles and tool ids in place, so the cut is still a valid one.
 */
function fingerprint({ messages, weights }: Weighed, length: number, scale: Scale): string {
  const samples = messages.slice(0, length).map((message, index) => {
    let line: string = message.role;
    let tokens = weights[index] ?? 0;
    for (const block of contentBlocks(message)) {
      if (isThinking(block)) tokens -= scale.block(block);
      else line += ` ${sample(block)}`;
    }
    return `${line} ${tokens}`;
  });
  return createHash("sha256").update(samples.join("\n")).digest("base64");
}

function sample(block: ContentBlock): string {
  if (block.type === "text") return block.text.slice(0, 32) + block.text.slice(-32);
  if (block.type === "tool_use") return block.id;
  return block.type === "tool_result" ? block.tool_use_id : block.type;
}

/** A user's message with a marker at its end. */
function withMarker(message: Message, marker: CacheControl): Message {
  const blocks = contentBlocks(message);
  const content = blocks.map((block, index) =>
    index === blocks.length - 1 ? { cache_control: marker, ...block } : block,
  );
  return { ...message, content };
}

/** What the system messages of a dropped stretch still have in force: prompt updates, tool changes, effort. */
export class CarriedInstructions {
  readonly #blocks = new Map<string, ContentBlock>();
  #settings: Message | undefined;

  /** Takes in a dropped system message, and returns the earlier blocks that it makes obsolete. */
  add(message: Message): ContentBlock[] {
    if (message.output_config) this.#settings = { ...message, content: [] };
    const obsolete: ContentBlock[] = [];
    for (const block of contentBlocks(message)) {
      const subjects = subjectsOf(block);
      for (const subject of subjects) {
        const earlier = this.#blocks.get(subject);
        if (earlier) obsolete.push(earlier);
        this.#blocks.delete(subject);
      }
      this.#blocks.set(subjects[0], block);
    }
    return obsolete;
  }

  /** Hands over what has gathered since the last call. */
  take(): Message[] {
    const content = [...this.#blocks.values()];
    const messages: Message[] = content.length > 0 ? [{ role: "system", content }] : [];
    if (this.#settings) messages.push(this.#settings);
    this.#blocks.clear();
    this.#settings = undefined;
    return messages;
  }
}

const SECTION = /^(?:Updated|Removed) system prompt section (".*")[:.]$/gm;

/** What a block is about, followed by whatever else it overrides. */
function subjectsOf(block: ContentBlock): [string, ...string[]] {
  if (block.type === "tool_addition" || block.type === "tool_removal") {
    const name = block.tool.type === "tool_definition" ? block.tool.definition.name : block.tool.name;
    // A removal leaves the addition in place, since it has to name a tool that the service knows.
    if (block.type === "tool_removal") return [`removal ${name}`];
    return block.tool.type === "tool_definition" ? [`definition ${name}`, `removal ${name}`] : [`offer ${name}`];
  }
  if (block.type !== "text") return [JSON.stringify(block)];
  const sections = [...block.text.matchAll(SECTION)];
  return [sections[0]?.index === 0 ? `sections ${sections.map(([, name]) => name)}` : `text ${block.text}`];
}
