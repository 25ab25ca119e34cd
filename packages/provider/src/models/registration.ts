import type { ExtensionAPI, ProviderConfig } from "@mariozechner/pi-coding-agent";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport/api-key";
import { ABSENT_API_KEY } from "../host/host.ts";
import { readModelsJson } from "../host/models-json.ts";
import { PROVIDER } from "../names.ts";
import type { ModelEntry } from "./model-list.ts";

/** Keeps what pi knows of the provider up to date. */
export class Registration {
  readonly #pi: ExtensionAPI;
  readonly #provider: ProviderConfig;
  readonly #withModelsJson = readModelsJson();
  #models: ModelEntry[] = [];
  #signedOut = false;
  #registered = "";
  #onLogin: ((apiKey: string) => void) | undefined;

  constructor(pi: ExtensionAPI, { streamSimple, oauth: hooks }: Pick<ProviderConfig, "streamSimple" | "oauth">) {
    this.#pi = pi;
    const oauth: ProviderConfig["oauth"] = hooks && {
      ...hooks,
      login: async (callbacks) => {
        const credentials = await hooks.login(callbacks);
        this.#onLogin?.(hooks.getApiKey(credentials));
        return credentials;
      },
    };
    // pi wants a base URL. Each transport finds its own.
    this.#provider = { name: "Claude", api: PROVIDER, baseUrl: "https://pi-claude.invalid", streamSimple, oauth };
  }

  /** pi has no event for a login. `listener` gets the new login's key before pi has stored it. */
  onLogin(listener: (apiKey: string) => void): void {
    this.#onLogin = listener;
  }

  setModels(models: ModelEntry[]): void {
    this.#models = models;
    this.#register();
  }

  /** While this is set, pi's `/login` shows the provider as not configured, and pi sends it no request. */
  setSignedOut(signedOut: boolean): void {
    this.#signedOut = signedOut;
    this.#register();
  }

  #register(): void {
    // pi offers only providers that have a key, though neither transport uses one.
    const apiKey = (this.#signedOut && ABSENT_API_KEY) || PLACEHOLDER_API_KEY;
    const changing = { apiKey, ...this.#withModelsJson(this.#models) };
    if (JSON.stringify(changing) === this.#registered) return;
    this.#registered = JSON.stringify(changing);
    this.#pi.registerProvider(PROVIDER, { ...this.#provider, ...changing });
  }
}
