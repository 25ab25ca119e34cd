import { randomBytes } from "node:crypto";
import type { MessagesRequest } from "@pi-claude/wire-protocol";
import type { MeasuredPrompt } from "./prompt-cache.ts";
import { invalid, type Refusal } from "./refusal.ts";

/** The thinking that one server has signed. Redacted thinking has no text, and its `data` is its signature. */
export class Signatures {
  readonly #issued = new Map<string, { thinking?: string; prefix?: string }>();

  issue({ facts, digests }: MeasuredPrompt, thinking?: string): string {
    const signature = randomBytes(24).toString("base64");
    this.#issued.set(signature, { thinking, prefix: facts.bindsThinkingToPrefix ? digests.at(-1) : undefined });
    return signature;
  }

  check(body: MessagesRequest, { facts, parts, digests }: MeasuredPrompt): { refusal?: Refusal; dropped: number } {
    let dropped = 0;
    let turnStart = 0;
    for (const [index, part] of parts.entries()) {
      if (part.role !== "assistant") {
        turnStart = index + 1;
        continue;
      }
      const block = part.value;
      if (block.type !== "thinking" && block.type !== "redacted_thinking") continue;
      const [field, signature, thinking] =
        block.type === "thinking" ? ["signature", block.signature, block.thinking] : ["data", block.data, undefined];
      const issued = this.#issued.get(signature);
      const problem = `${part.path}: Invalid \`${field}\` in \`${block.type}\` block`;
      if (!issued || issued.thinking !== thinking) return { refusal: invalid(problem), dropped };
      if (!facts.bindsThinkingToPrefix || issued.prefix === undefined || issued.prefix === digests[turnStart]) continue;
      if (!dropsUnboundBlocks(body)) {
        return { refusal: invalid(`${problem}. The block is bound to a different conversation.`), dropped };
      }
      dropped++;
    }
    return { dropped };
  }
}

function dropsUnboundBlocks(body: MessagesRequest): boolean {
  const thinking = body.thinking as { block_binding?: { prefix_mismatch_behavior?: string } } | undefined;
  return thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";
}
