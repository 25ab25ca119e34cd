import type { AssistantMessageEventStream, CacheRetention } from "@mariozechner/pi-ai";
import type { Context, PiModule } from "@pi-claude/pi-stream";
import type { Env, OAuthEvent } from "../settings.ts";
import type { TokenSource } from "../tokens/token-source.ts";

/** What all the requests of one transport have in common. */
export interface Setup {
  ai: PiModule & { streamAnthropic(model: object, context: Context, options: object): AssistantMessageEventStream };
  baseUrl: string;
  env: Env;
  cacheRetention: CacheRetention;
  /** Ends all of them. */
  signal: AbortSignal | undefined;
  chooseSource(apiKey: string | undefined, signal: AbortSignal): Promise<TokenSource>;
  /** Never throws. */
  report(event: OAuthEvent): void;
}

/** The api under which pi's Anthropic stream recognises its own messages. */
export const ANTHROPIC_API = "anthropic-messages";
