import { type CacheControl, contentBlocks, type Message, type MessagesRequest } from "@pi-claude/wire-protocol";

/** The service refuses a request with more. */
const MAX_MARKERS = 4;

/** A marker like the request's own, if it may hold one more. With mixed lifetimes their order matters, so there is none. */
export function spareMarker({ system = [], tools = [], messages }: MessagesRequest): CacheControl | undefined {
  const blocks = [{ content: system }, ...messages].flatMap(contentBlocks);
  const results = blocks.flatMap((block) =>
    block.type === "tool_result" && Array.isArray(block.content) ? block.content : [],
  );
  const markers = [...tools, ...blocks, ...results].flatMap(
    (part) => (part as { cache_control?: CacheControl }).cache_control ?? [],
  );
  const [first] = markers;
  return markers.length < MAX_MARKERS && markers.every(({ ttl }) => ttl === first?.ttl) ? first : undefined;
}

/** A user's message with a marker at its end. */
export function withMarker(message: Message, marker: CacheControl): Message {
  const blocks = contentBlocks(message);
  const content = blocks.map((block, index) =>
    index === blocks.length - 1 ? { cache_control: marker, ...block } : block,
  );
  return { ...message, content };
}
