import type { ProviderConfig } from "@mariozechner/pi-coding-agent";
import { loginToApiKey, PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport/api-key";
import type { Transports } from "./requests/transports.ts";
import type { Settings } from "./session/settings.ts";

const CLI_SIGNS_IN = 'With transport "cli", the claude program signs in. Run `claude auth login` in a terminal.';

interface Needs {
  settings: Settings;
  transports: Transports;
}

/** What pi calls for `/login` and for a stored login. On `cli` that login is left as it is, and holds up no request. */
export function loginHooks({ settings, transports }: Needs): ProviderConfig["oauth"] {
  const inUse = (): boolean => settings.transport === "oauth";
  return {
    name: "Claude (pi-claude)",
    async login(callbacks) {
      if (!inUse()) throw new Error(CLI_SIGNS_IN);
      return (await transports.oauth()).oauth.login(callbacks);
    },
    async refreshToken(credentials) {
      return inUse() ? (await transports.oauth()).oauth.refreshToken(credentials) : credentials;
    },
    getApiKey: (credentials) => (inUse() ? loginToApiKey(credentials) : PLACEHOLDER_API_KEY),
  };
}
