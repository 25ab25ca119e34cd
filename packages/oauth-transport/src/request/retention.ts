import type { Env, OAuthSettings } from "../settings.ts";

export type RetentionSetting = NonNullable<OAuthSettings["cacheRetention"]>;

/** Not pi's own type, since the published types have to compile under either name of pi-ai. */
type CacheRetention = Exclude<RetentionSetting, "auto">;

/** What a request says of its cache. pi 1.10 and later pass a provider's own variables as `env`. */
interface RetentionOptions {
  cacheRetention?: CacheRetention;
  attended?: boolean;
  env?: Env;
}

/**
 * How long a request's cache entries last. A write for an hour costs 2x the input price and one for five minutes 1.25x,
 * so `"auto"` pays for the hour only where a person's pauses can earn it back.
 * @internal
 */
export function retentionOf(setting: RetentionSetting, env: Env, options: RetentionOptions = {}): CacheRetention {
  // This setting is for servers that refuse cache markers, whoever asks for them.
  if (setting === "none") return "none";
  if (options.cacheRetention) return options.cacheRetention;
  if (setting !== "auto") return setting;
  // As in pi's own provider, any value but exactly "long" means five minutes, even "none".
  const variable = options.env?.PI_CACHE_RETENTION || env.PI_CACHE_RETENTION;
  return (variable ? variable === "long" : options.attended) ? "long" : "short";
}
