import type { Model, SimpleStreamOptions } from "@mariozechner/pi-ai";
import { contentBlocks, type MessagesRequest } from "@pi-claude/wire-protocol";
import type { Backend } from "../backends/backend.ts";
import { type LastTurn, sharedState } from "../session/shared-state.ts";

/**
 * The age at which a cache entry is worth renewing. pi's timer goes by the model, which a person's session shares with
 * its subagents, so it may ask every 4.5 minutes. An hour is then renewed at the twelfth time, after 54 minutes, as on
 * pi's own provider. Once an entry has expired, the request would pay for a whole write.
 */
const DUE_MINUTES = { "5m": [0, 5], "1h": [52, 60] } as const;

/** Keeps a turn's request for pi to warm, if it warms this model. Without a `payload`, it forgets the one before. */
export function keepForWarming(
  { warmsAt }: Backend,
  model: Model<string>,
  turn: SimpleStreamOptions,
  payload?: unknown,
): void {
  if (!turn.onPayload) return;
  const request = payload as MessagesRequest | undefined;
  // The model alone cannot tell: models.json may give it a lifetime, and a subagent keeps it after a change of transport.
  if (request && warmsAt && "promptCache" in model && model.promptCache) {
    lastTurns().set(turn.onPayload, { server: warmsAt, request, sentAt: Date.now() });
  } else lastTurns().delete(turn.onPayload);
}

/**
 * What to send when pi wants the cache kept warm: the last turn exactly as it left, with its cuts and its markers, for
 * one token of output. Undefined if that would gain nothing.
 */
export function takeWarming({ warmsAt }: Backend, { onPayload }: SimpleStreamOptions): MessagesRequest | undefined {
  const last = onPayload && lastTurns().get(onPayload);
  if (!last || last.server !== warmsAt) return undefined;
  // The cache depends on the thinking budget, which cannot fit in one token. pi checks this only for its own provider.
  if (last.request.thinking?.type === "enabled") return undefined;
  const marker = last.request.messages
    .flatMap(contentBlocks)
    .flatMap((block) => ("cache_control" in block && block.cache_control) || [])
    .at(-1);
  if (!marker) return undefined;
  const [from, until] = DUE_MINUTES[marker.ttl === "1h" ? "1h" : "5m"];
  const minutes = (Date.now() - last.sentAt) / 60_000;
  if (minutes < from || minutes >= until) return undefined;
  last.sentAt = Date.now();
  return { ...last.request, max_tokens: 1 };
}

function lastTurns(): WeakMap<object, LastTurn> {
  const shared = sharedState();
  shared.lastTurns ??= new WeakMap();
  return shared.lastTurns;
}
