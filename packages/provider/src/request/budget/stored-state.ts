import type { AssistantMessage, Message } from "@mariozechner/pi-ai";
import { type BudgetState, calibrate, fit, initialBudget } from "@pi-claude/context-budget";
import { hasFailed } from "@pi-claude/pi-stream";
import { claudeModelOf, contentBlocks, type MessagesRequest } from "@pi-claude/wire-protocol";
import { isCompactionSummary } from "../../host/compaction.ts";

/** The fewest real tokens that whole text is taken to have for each estimated one. */
const SPARSEST = 0.5;

/** The state of a conversation that was resumed, reloaded or begun on another model: calibrated by its last reply. */
export function storedState(
  history: Message[],
  request: MessagesRequest,
  { overheadTokens, blockAt }: { overheadTokens: number; blockAt?: number },
): BudgetState {
  const initial = initialBudget();
  const reply = lastCountedReply(history);
  if (!reply || (reply.model !== request.model && !claudeModelOf(reply.model))) return initial;
  const messages = request.messages.slice(0, Math.max(0, indexOfReply(request, reply)));
  if (messages.length === 0) return initial;
  const asked = fit({ ...request, model: reply.model, messages }, initial, { maxOutput: 1, overheadTokens });
  const { input, cacheRead, cacheWrite } = reply.usage;
  const tokens = input + cacheRead + cacheWrite;
  const { bias, counted } = calibrate(asked.state, asked.estimate, { input_tokens: tokens });
  if (bias >= 1) return { bias };
  // A low count may be that of a request which was cut, to the user's limit or to the window.
  const mayBeAtLimit = blockAt !== undefined && asked.estimate * initial.bias >= blockAt;
  const isTooLow = !counted || tokens < counted.weight.text * SPARSEST;
  // Otherwise it shows that a request can fit which the estimate alone would rule out.
  return mayBeAtLimit || isTooLow ? initial : { bias, counted };
}

/** A reply that is older than the summary before it was counted with the history that the summary replaced. */
function lastCountedReply(history: Message[]): AssistantMessage | undefined {
  const reply = history.findLast(
    (message): message is AssistantMessage => message.role === "assistant" && !hasFailed(message),
  );
  const summary = history.find(isCompactionSummary);
  return reply?.usage && !(summary && summary.timestamp >= reply.timestamp) ? reply : undefined;
}

/** A transport can leave messages out or put some in, so the reply is found by what it holds. */
function indexOfReply({ messages }: MessagesRequest, reply: AssistantMessage): number {
  const text = reply.content.find((block) => block.type === "text")?.text;
  return messages.findLastIndex(
    (message) =>
      message.role === "assistant" &&
      contentBlocks(message).some(
        (block) => block.type === "tool_use" || (block.type === "text" && block.text === text),
      ),
  );
}
