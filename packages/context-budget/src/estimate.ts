import {
  type ContentBlock,
  contentBlocks,
  type Message,
  type MessagesRequest,
  modelTraits,
  type ToolDefinition,
} from "@pi-claude/wire-protocol";

/** Input tokens before bias. `overheadTokens` stands for what a transport adds to the request. */
export function estimate(request: MessagesRequest, options: { overheadTokens?: number } = {}): number {
  const scale = new Scale(request.model);
  return scale.preamble(request) + (options.overheadTokens ?? 0) + scale.messages(request.messages);
}

/** A request's estimate and its parts, in tokens before bias. */
export interface Weight {
  estimate: number;
  /** The system prompt, the tools and the transport's overhead. */
  preamble: number;
  thinking: number;
  /** All but thinking and images, for which the service can count next to nothing. */
  text: number;
}

/** Messages and their tokens, so that a fit reads the text of a long history only once. */
export interface Weighed {
  messages: Message[];
  weights: number[];
  tokens: number;
}

/** Weighs the parts of a request to one model, in tokens. */
export class Scale {
  readonly bytesPerToken: number;
  /** The most that an image costs, since the service scales larger ones down. */
  readonly imageTokens: number;

  constructor(model: string) {
    const { newTokenizer } = modelTraits(model);
    this.bytesPerToken = newTokenizer ? 3 : 4;
    this.imageTokens = newTokenizer ? 4800 : 1600;
  }

  preamble({ system = [], tools = [] }: MessagesRequest): number {
    return this.blocks(contentBlocks({ content: system })) + sum(tools, (tool) => this.#tool(tool));
  }

  weigh(messages: Message[]): Weighed {
    const weights = messages.map((message) => this.message(message));
    return { messages, weights, tokens: sum(weights, (weight) => weight) };
  }

  messages(messages: Message[]): number {
    return sum(messages, (message) => this.message(message));
  }

  message(message: Message): number {
    return this.blocks(contentBlocks(message));
  }

  blocks(blocks: ContentBlock[]): number {
    return sum(blocks, (block) => this.block(block));
  }

  block(block: ContentBlock): number {
    switch (block.type) {
      case "text":
        return this.#text(block.text);
      case "image":
        return this.imageTokens;
      case "thinking":
        return this.#text(block.thinking);
      case "redacted_thinking":
        return this.#text(block.data);
      case "tool_use":
        return this.#tokens(block.name.length + jsonBytes(block.input));
      case "tool_result":
        return typeof block.content === "string" ? this.#text(block.content) : this.blocks(block.content ?? []);
      default:
        return this.#text(JSON.stringify({ ...block, cache_control: undefined }));
    }
  }

  #tool({ name, description = "", input_schema: schema }: ToolDefinition): number {
    // The service's own tools have no schema.
    return this.#text(name + description + (JSON.stringify(schema) ?? ""));
  }

  #text(text: string): number {
    return this.#tokens(Buffer.byteLength(text));
  }

  #tokens(bytes: number): number {
    return Math.round(bytes / this.bytesPerToken);
  }
}

/** The size as JSON, escapes aside. Serialising every file that a conversation wrote would be most of a fit's work. */
function jsonBytes(value: unknown): number {
  if (typeof value === "string") return Buffer.byteLength(value) + 2;
  if (typeof value !== "object" || value === null) return String(value).length;
  let members = 0;
  if (Array.isArray(value)) for (const item of value) members += jsonBytes(item) + 1;
  else for (const key in value) members += jsonBytes(key) + jsonBytes(value[key as keyof object]) + 2;
  return Math.max(members + 1, 2);
}

export function sum<T>(items: T[], value: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
}

/** The smallest of the figures that are known. */
export function smallest(first: number, ...others: (number | undefined)[]): number;
export function smallest(...figures: (number | undefined)[]): number | undefined;
export function smallest(...figures: (number | undefined)[]): number | undefined {
  const known = figures.filter((figure) => typeof figure === "number");
  return known.length > 0 ? Math.min(...known) : undefined;
}
