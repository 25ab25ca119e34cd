import type { AssistantMessage } from "@mariozechner/pi-ai";
import {
  type Context,
  hasFailed,
  isReplyOf,
  type Model,
  type PiRequest,
  type Request,
  type Sender,
} from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { readEnv } from "../settings.ts";
import { Connection, type Setup } from "./connection.ts";
import { piHeaders } from "./headers.ts";
import { bindThinking, inServiceOrder, outputRoom } from "./keep-acceptable.ts";
import { retentionOf } from "./retention.ts";

/** How the service and gateways word a refusal of strict tools: over a limit, or not supported at all. */
const REFUSES_STRICT = /\bstrict\b|schema|grammar|structured.outputs|optional parameters|union types/i;

/** Sends one request over HTTP. The second attempt is for a server that has refused strict tools. */
export function openSender(setup: Setup, { model, context, options }: Request, attempt: number): Sender {
  const headers = piHeaders(model, options);
  const connection = new Connection(setup, {
    ...options,
    headers,
    onResponse: ({ status, headers }) => options.onResponse?.({ status, headers: Object.fromEntries(headers) }, model),
  });
  const strictTools =
    attempt === 1 && !setup.strictFailedIn.has(options.sessionId) && offersStrictTools(model, context);
  let ourBetas: string[] = [];
  let sentStrict = false;

  return {
    signal: connection.signal,
    tools: { loosened: strictTools ? [] : ["prefer"] },
    replyFields: { strictTools },
    prepare() {
      const { baseUrl } = setup;
      const maxTokens = options.fitted ? model.maxTokens : outputRoom(context, model);
      const cacheRetention = retentionOf(setup.cacheRetention, setup.env, options);
      return {
        model: { ...model, baseUrl, maxTokens },
        compat: compatOf(setup, model),
        context,
        options: { ...options, headers, cacheRetention },
      };
    },
    shape(request) {
      ourBetas = bindThinking(request, model);
      return { ...request, messages: inServiceOrder(request.messages) };
    },
    send({ betas = [], ...body }: PiRequest, path) {
      const json = JSON.stringify(body);
      sentStrict = strictTools && json.includes('"strict":true');
      return connection.stream({ path, json, betas: [...betas, ...ourBetas] });
    },
    notify: (message) => setup.report({ type: "notice", message }),
    // pi's provider asks again in the same way, but only after an error of its own client.
    learnFrom(thrown, reply) {
      const isRefused =
        [400, 422].includes(connection.status ?? 0) && REFUSES_STRICT.test(ClaudeError.from(thrown).message);
      const isUnmatched = "rawStopReason" in reply && reply.rawStopReason === "schema_enforcement_failed";
      if (sentStrict && (isRefused || isUnmatched) && options.sessionId) setup.strictFailedIn.add(options.sessionId);
      return sentStrict && isRefused;
    },
    explain: (thrown) => connection.explain(thrown),
    close: (isWhole) => connection.close(isWhole),
  };
}

/**
 * Whether tools that prefer strict sampling get it. Strict tools have other schemas, so a change would cost the prompt
 * cache. A conversation therefore goes on as this model's last reply on this transport says in `strictTools`. A reply
 * without that field was made without strict tools.
 */
function offersStrictTools(model: Model, { messages }: Context): boolean {
  const last = messages.findLast(
    (message): message is AssistantMessage & { strictTools?: boolean } =>
      message.role === "assistant" && !hasFailed(message) && isReplyOf(model, message) && !("claudeNotes" in message),
  );
  return !last || last.strictTools === true;
}

function compatOf({ env }: Setup, model: Model): object {
  // The variable is how users of the claude program turn that field off.
  const eagerIsOff = /^(?:0|false|no|off)$/i.test(readEnv(env, "CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING") ?? "");
  return { ...(eagerIsOff && { supportsEagerToolInputStreaming: false }), ...(model.compat as object | undefined) };
}
