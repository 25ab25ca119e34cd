import {
  anySignal,
  type Context,
  completeModule,
  type Model,
  type StreamOptions,
  streamReply,
} from "@pi-claude/pi-stream";
import type { Search } from "@pi-claude/pi-stream/search";
import { type GatewayModel, type ListOptions, listModels } from "./list-models.ts";
import { checkIssuer, type IssuerReport, withGatewayAsIssuer } from "./login/discovery.ts";
import { createLoginHooks, type LoginHooks } from "./login/login-hooks.ts";
import type { Setup } from "./request/connection.ts";
import { openSender } from "./request/sender.ts";
import { search } from "./search.ts";
import { type Env, type OAuthEvent, type OAuthSettings, resolveBaseUrl } from "./settings.ts";
import { createTokenSources, type TokenSourceStatus } from "./tokens/token-source.ts";

type AnyFunction = (...args: never[]) => unknown;

/** The module `@mariozechner/pi-ai` or `@earendil-works/pi-ai/compat`. */
export interface PiAi {
  streamSimple: AnyFunction;
  streamSimpleAnthropic?: AnyFunction;
  createAssistantMessageEventStream: AnyFunction;
  parseJsonWithRepair: AnyFunction;
}

export interface OAuthTransportOptions<Ai extends PiAi> {
  ai: Ai;
  settings: OAuthSettings;
  env: Env;
  /**
   * What pi has stored for this provider now, if anything. Asked for status, and for requests that bring no login.
   * It throws if the store cannot be read. A request then fails, or waits while the error's `recovery` is `"retry"`.
   */
  storedLogin?: () => unknown;
  /** Give the transports of one process the same map, and they share the token of a workload identity. */
  sharedTokens?: Map<string, object>;
  /** Ends every request, login and token command. A refresh or an exchange finishes, as its answer is the only copy. */
  signal?: AbortSignal;
  onEvent?: (event: OAuthEvent) => void;
}

type Arguments<Ai extends PiAi> = [
  model: Parameters<Ai["streamSimple"]>[0],
  context: Parameters<Ai["streamSimple"]>[1],
  options?: NonNullable<Parameters<Ai["streamSimple"]>[2]> & { fitted?: boolean; attended?: boolean },
];

export interface OAuthTransport<Ai extends PiAi> {
  /** Never throws, and ends in exactly one `done` or `error`. */
  stream: Ai["streamSimple"] & ((...request: Arguments<Ai>) => ReturnType<Ai["streamSimple"]>);
  /**
   * The first 1,000 models that the gateway lists. Undefined if it has no `/v1/models`, and for the public API.
   * Rejects with a `ClaudeError`: with no token that is `signed_out`, and nothing is sent.
   */
  listModels(options?: ListOptions): Promise<GatewayModel[] | undefined>;
  /** Searches the web with the API's server tool. */
  search: Search<Parameters<Ai["streamSimple"]>[0]>;
  /** The source that the next request would use. Runs nothing and sends nothing. */
  tokenSource(): TokenSourceStatus;
  /** For `oauth` in `registerProvider`. */
  oauth: LoginHooks;
  /** Reads the issuer's metadata, and sends no token. Rejects with a `ClaudeError` that says what is wrong. */
  checkIssuer(signal?: AbortSignal): Promise<IssuerReport>;
  readonly baseUrl: string;
}

/** Does no I/O and never throws: a wrong setting is reported by the request or login that needs it. */
export function createOAuthTransport<Ai extends PiAi>(options: OAuthTransportOptions<Ai>): OAuthTransport<Ai> {
  const { env, storedLogin, sharedTokens, signal, onEvent } = options;
  const baseUrl = resolveBaseUrl(options.settings, env);
  const settings = withGatewayAsIssuer(options.settings, baseUrl);
  const { hooks, refreshFailure } = createLoginHooks(settings, baseUrl, signal);
  const sources = createTokenSources({ settings, env, baseUrl, storedLogin, sharedTokens, refreshFailure });
  const setup: Setup = {
    ai: completeModule(options.ai),
    baseUrl,
    env,
    cacheRetention: settings.cacheRetention ?? "long",
    signal,
    strictFailedIn: new Set(),
    chooseSource: sources.choose,
    report(event) {
      try {
        onEvent?.(event);
      } catch {
        // A listener's fault must not cost the reply.
      }
    },
  };

  function stream(model: Model, context: Context, given: StreamOptions = {}): unknown {
    const request = { model, context, options: given };
    return streamReply(setup.ai, request, (attempt) => openSender(setup, request, attempt));
  }

  return {
    stream: stream as OAuthTransport<Ai>["stream"],
    listModels: (given) => listModels(setup, given),
    search: (model, query, given) => search(setup, model as Model, query, given),
    tokenSource: sources.status,
    oauth: hooks,
    checkIssuer: (given) => checkIssuer(settings, baseUrl, anySignal(given, signal)),
    baseUrl,
  };
}
