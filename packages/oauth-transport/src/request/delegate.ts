import type { Model, StreamOptions, ThinkingFields } from "@pi-claude/pi-stream";
import { modelTraits } from "@pi-claude/wire-protocol";
import { readEnv } from "../settings.ts";
import { ANTHROPIC_API, type Setup } from "./setup.ts";

/** The model as pi's Anthropic stream is to see it. */
export function delegateModel({ baseUrl, env }: Setup, model: Model, { thinking }: ThinkingFields): object {
  // The variable is how users of the claude program turn that field off.
  const eagerIsOff = /^(?:0|false|no|off)$/i.test(readEnv(env, "CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING") ?? "");
  const compat = {
    ...(eagerIsOff && { supportsEagerToolInputStreaming: false }),
    ...(model.compat as object | undefined),
    forceAdaptiveThinking: modelTraits(model).thinking === "adaptive",
    // pi answers a refused thread with a second request of its own.
    supportsMessageThreads: false,
    // With fallbacks another model may answer, and a gateway with a list of allowed models refuses the request.
    allowedFallbackModels: undefined,
  };
  return { ...model, api: ANTHROPIC_API, baseUrl, reasoning: thinking !== undefined, compat };
}

/** pi's simple options in the form that its Anthropic stream takes. The connection sees to the rest of them. */
export function delegateOptions(setup: Setup, model: Model, options: StreamOptions, fields: ThinkingFields): object {
  const { max_tokens, thinking, output_config } = fields;
  const { apiKey: _apiKey, onResponse: _onResponse, fetch: _fetch, ...passed } = options;
  return {
    ...passed,
    maxRetries: 0,
    maxTokens: max_tokens,
    temperature: modelTraits(model).takesTemperature ? options.temperature : undefined,
    thinkingEnabled: thinking && thinking.type !== "disabled",
    thinkingBudgetTokens: thinking?.type === "enabled" ? thinking.budget_tokens : undefined,
    effort: output_config?.effort,
    cacheRetention: setup.cacheRetention === "none" ? "none" : (options.cacheRetention ?? setup.cacheRetention),
  };
}

/** The headers that pi would have put on the request: the model's, and over them the caller's. */
export function piHeaders(model: Model, { headers, sessionId }: StreamOptions): StreamOptions["headers"] {
  const compat = (model.compat ?? {}) as { sendSessionAffinityHeaders?: boolean; sessionAffinityFormat?: string };
  const name = compat.sessionAffinityFormat === "openrouter" ? "x-session-id" : "x-session-affinity";
  return { ...(compat.sendSessionAffinityHeaders && sessionId && { [name]: sessionId }), ...model.headers, ...headers };
}
