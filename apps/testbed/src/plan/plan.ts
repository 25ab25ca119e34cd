import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { ACCOUNT, type Account, type Login, LoginFiles } from "./accounts.ts";
import { makeCertificate } from "./certificate.ts";
import { handOver } from "./hand-over.ts";
import { type Answer, Issuer } from "./issuer.ts";
import { startProxy } from "./proxy.ts";

export interface LoginOptions {
  /** Default `ACCOUNT`. */
  account?: Account;
  /** The access token has expired, so the next CLI process renews it as it starts. */
  due?: boolean;
  /** The CLI's `CLAUDE_CONFIG_DIR`, when it is not to use the home folder. */
  configDir?: string;
}

export interface PlanOptions extends LoginOptions {
  signedOut?: boolean;
  /** The network delay that the proxy adds. */
  roundTripMs?: number;
}

export interface PlanRequest {
  host: string;
  method: string;
  /** Without its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** What the CLI of a plan user sees: a stored login, and Anthropic's hosts. All of it is made up, on loopback. */
export interface Plan {
  /** The variables that send a program to the proxy. */
  readonly env: Record<string, string>;
  readonly issuer: Issuer;
  /** Every request that was not handed to the model server. */
  readonly requests: PlanRequest[];
  /** The `host:port` of every connection through the proxy. */
  readonly tunnels: string[];
  /** Answers by path, on any host. A path with no handler gets a 404. */
  readonly handlers: Record<string, (request: PlanRequest) => Answer | Promise<Answer>>;
  /** Stores a new login, in place of the one that is there. */
  signIn(options?: LoginOptions): void;
  signOut(configDir?: string): void;
  /** The login as it is stored now. It is intact when it has the refresh token of `issuer.newest`. */
  storedLogin(configDir?: string): Login | undefined;
  /** Whose token a request carried. */
  accountOf(request: { headers: IncomingHttpHeaders }): Account | undefined;
  close(): Promise<void>;
}

const NOT_FOUND = failure(404, "not_found_error", "Not found");
const EXPIRED = failure(401, "authentication_error", "OAuth token has expired.");

export async function startPlan(
  serverUrl: string,
  folders: { root: string; home: string },
  options: PlanOptions,
): Promise<Plan> {
  const issuer = new Issuer();
  const files = (configDir?: string): LoginFiles => new LoginFiles(folders.home, configDir);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", headers } = request;
    const raw = await buffer(request);
    const body = headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw;
    const { hostname: host, pathname: path } = new URL(request.url ?? "", `https://${headers.host}`);
    const expired = (issuer.lookUp(headers.authorization)?.expiresAt ?? Infinity) < Date.now();
    if (path.startsWith("/v1/messages") && !expired) return handOver(serverUrl, request, body, response);
    const record = { host, method, path, headers, body: body.toString() };
    plan.requests.push(record);
    const given = expired ? EXPIRED : ((await plan.handlers[path]?.(record)) ?? NOT_FOUND);
    response.writeHead(given.status ?? 200, { "content-type": "application/json", ...given.headers });
    response.end(JSON.stringify(given.json));
  }

  const certificate = await makeCertificate(folders.root);
  const listener = (request: IncomingMessage, response: ServerResponse): void =>
    void answer(request, response).catch(() => response.destroy());
  const proxy = await startProxy(certificate, listener, options.roundTripMs);
  const plan: Plan = {
    env: { HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: certificate.path },
    issuer,
    requests: [],
    tunnels: proxy.tunnels,
    handlers: {
      "/v1/oauth/token": ({ body }) => issuer.renew(JSON.parse(body).refresh_token),
      // Telemetry that is refused stays in the home folder, and each later process sends it again.
      "/api/event_logging/v2/batch": () => ({ json: {} }),
    },
    signIn({ account = ACCOUNT, due, configDir } = {}) {
      files(configDir).write(account, issuer.issue(account, due ? -60_000 : undefined));
    },
    signOut: (configDir) => files(configDir).remove(),
    storedLogin: (configDir) => files(configDir).read(),
    accountOf: ({ headers }) => issuer.lookUp(headers.authorization)?.account,
    close: proxy.close,
  };
  if (!options.signedOut) plan.signIn(options);
  return plan;
}

function failure(status: number, type: string, message: string): Answer {
  return { status, json: { type: "error", error: { type, message } } };
}
