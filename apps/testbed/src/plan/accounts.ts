import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Account {
  email: string;
  accountUuid: string;
  organizationUuid: string;
  subscriptionType: string;
}

export interface Login {
  accessToken: string;
  refreshToken: string;
  /** In milliseconds since 1970. */
  expiresAt: number;
}

export const ACCOUNT: Account = {
  email: "first@example.com",
  accountUuid: "11111111-1111-4111-8111-111111111111",
  organizationUuid: "11111111-1111-4111-8111-aaaaaaaaaaaa",
  subscriptionType: "max",
};

export const SECOND_ACCOUNT: Account = {
  email: "second@example.com",
  accountUuid: "22222222-2222-4222-8222-222222222222",
  organizationUuid: "22222222-2222-4222-8222-bbbbbbbbbbbb",
  subscriptionType: "pro",
};

export const SCOPES = ["user:inference", "user:profile"];

/** The two files in which the CLI of a sandbox finds its made-up login. */
export class LoginFiles {
  readonly #credentials: string;
  readonly #state: string;

  /** `configDir` is the CLI's `CLAUDE_CONFIG_DIR`, when it has one. */
  constructor(home: string, configDir?: string) {
    this.#credentials = join(configDir ?? join(home, ".claude"), ".credentials.json");
    this.#state = join(configDir ?? home, ".claude.json");
  }

  read(): Login | undefined {
    return readJson(this.#credentials).claudeAiOauth as Login | undefined;
  }

  write({ email, accountUuid, organizationUuid, subscriptionType }: Account, login: Login): void {
    writeJson(this.#credentials, { claudeAiOauth: { ...login, scopes: SCOPES, subscriptionType } });
    const oauthAccount = { accountUuid, organizationUuid, emailAddress: email };
    writeJson(this.#state, { ...readJson(this.#state), oauthAccount });
  }

  remove(): void {
    rmSync(this.#credentials, { force: true });
    writeJson(this.#state, { ...readJson(this.#state), oauthAccount: undefined });
  }
}

function readJson(path: string): Record<string, unknown> {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

function writeJson(path: string, value: object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value), { mode: 0o600 });
}
