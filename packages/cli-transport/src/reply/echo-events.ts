import type { AssistantTurn, StreamEvent } from "@pi-claude/wire-protocol";

/** The events of a reply that the CLI did not stream, and only repeated block by block. */
export function echoEvents(echoes: AssistantTurn[]): StreamEvent[] {
  const last = echoes.at(-1);
  if (!last) return [];
  const blocks = echoes
    .flatMap(({ content }) => content)
    .flatMap((block, index): StreamEvent[] => [
      { type: "content_block_start", index, content_block: block },
      { type: "content_block_stop", index },
    ]);
  return [
    { type: "message_start", message: { id: last.id, model: last.model, usage: last.usage } },
    ...blocks,
    { type: "message_delta", delta: { stop_reason: last.stop_reason ?? "end_turn" } },
    { type: "message_stop" },
  ];
}
