import type { ModelServer } from "@pi-claude/model-server";
import { CLAUDE_PATH, createSandbox } from "@pi-claude/testbed";
import { browse } from "./browser.ts";
import { CLIENT, startIssuer } from "./issuer.ts";
import { freePort } from "./loopback.ts";
import { startPostgres } from "./postgres.ts";
import { whenReady } from "./program.ts";

export const UPSTREAM_KEY = "made-up-upstream-key";
const ADMIN_KEY = "made-up-admin-key-0123456789abcdef0123456789abcdef";

export interface Gateway extends AsyncDisposable {
  url: string;
  /** Acts as `user` in a browser, at the address that a device login shows. */
  approve(address: string, user: string): Promise<string>;
  /** Limits what one user may spend in a day. */
  capSpend(user: string, cents: number): Promise<void>;
  /** What a user with such a limit has spent today. The gateway books a reply only after it has ended. */
  spentCents(user: string): Promise<number>;
}

/** The pinned CLI's `claude gateway`, with its database and its issuer. `sections` go into its config file. */
export async function startGateway(upstream: ModelServer, sections: object = {}): Promise<Gateway> {
  await using parts = new AsyncDisposableStack();
  const postgres = parts.use(await startPostgres());
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const issuer = parts.use(await startIssuer(url));
  const box = parts.use(await createSandbox({ server: upstream, plan: false }));
  const config = {
    listen: { host: "127.0.0.1", port, public_url: url },
    oidc: { issuer: issuer.url, ...CLIENT, allowed_email_domains: ["example.com"], userinfo_fallback: true },
    session: { jwt_secret: "made-up-0123456789abcdef0123456789abcdef", ttl_hours: 1 },
    store: { postgres_url: postgres.url },
    upstreams: [{ provider: "anthropic", base_url: upstream.url, auth: { api_key: UPSTREAM_KEY } }],
    admin: { write_keys: [{ id: "tests", key: ADMIN_KEY }] },
    ...sections,
  };
  // JSON is YAML too.
  const child = box.spawn(CLAUDE_PATH, ["gateway", "--config", box.write("gateway.yaml", JSON.stringify(config))], {
    env: { CLAUDE_GATEWAY_ALLOW_LOOPBACK: "1", ANTHROPIC_AUTH_TOKEN: undefined },
  });
  await whenReady("claude gateway", child, (output) => output.includes("listening"));

  const kept = parts.move();
  return {
    url,
    approve(address, user) {
      issuer.user = user;
      return browse(address, [url, issuer.url]);
    },
    async capSpend(user, cents) {
      await spendLimits(url, "", { scope: { type: "user", user_id: user }, amount: String(cents), period: "daily" });
    },
    async spentCents(user) {
      const { data } = await spendLimits(url, `/effective?user_ids[]=${user}&period[]=daily`);
      return Number(data?.[0]?.period_to_date_spend);
    },
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

async function spendLimits(url: string, path: string, body?: object): Promise<{ data?: Record<string, unknown>[] }> {
  const response = await fetch(`${url}/v1/organizations/spend_limits${path}`, {
    method: body ? "POST" : "GET",
    headers: { "x-api-key": ADMIN_KEY, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const answer = await response.text();
  if (!response.ok) throw new Error(`The gateway's admin API answered ${response.status}: ${answer}`);
  return JSON.parse(answer);
}
