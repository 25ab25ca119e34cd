import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "@pi-claude/model-server";
import Provider from "oidc-provider";
import { answerInteraction, CLIENT_ID, configuration, PASTE_URI, SCOPES } from "./configuration.ts";
import { type Decision, visit } from "./user.ts";

export interface IdentityServerOptions {
  /** Default: one hour. */
  accessTokenSeconds?: number;
  /** The only kind of body that the token endpoint takes. Default: `"form"`. */
  tokenRequestFormat?: "form" | "json";
}

export interface IssuerRequest {
  path: string;
  headers: IncomingHttpHeaders;
  params: Record<string, string>;
}

export interface IdentityServer extends AsyncDisposable {
  readonly url: string;
  /** The `oauth` settings that log in here. */
  readonly settings: { issuer: string; clientId: string; scopes: string[] };
  /** A registered redirect URI that the user stops at and never loads. */
  readonly pasteUri: string;
  /** Every POST, in order of arrival. */
  readonly requests: IssuerRequest[];
  /** The token requests with this `grant_type`. */
  grants(type: string): IssuerRequest[];
  /**
   * Acts as a user at a login or device address. Resolves with the first address outside the issuer, which it does not
   * load, or with the issuer's last page.
   */
  visit(url: string, decision?: Decision): Promise<string>;
  /** Whether an access or refresh token is still good. */
  isActive(token: string): Promise<boolean>;
  close(): Promise<void>;
}

export async function startIdentityServer(options: IdentityServerOptions = {}): Promise<IdentityServer> {
  const http = createServer({ keepAliveTimeout: 0 });
  const port = await listenOnLoopback(http);
  const url = `http://127.0.0.1:${port}`;
  const provider = new Provider(url, configuration(options.accessTokenSeconds ?? 3600));
  const requests: IssuerRequest[] = [];

  provider.use(async (context, next) => {
    const { path, headers, req } = context;
    if (path.startsWith("/interaction/")) return context.redirect(await answerInteraction(provider, context));
    if (context.method === "POST") {
      const body = await text(req);
      const isJson = context.request.type === "application/json";
      const params = isJson ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
      requests.push({ path, headers: { ...headers }, params });
      if (path === "/token" && isJson !== (options.tokenRequestFormat === "json")) {
        Object.assign(context, { status: 400, body: { error: "invalid_request" } });
        return;
      }
      // oidc-provider takes forms only, and reads this field once the stream has been consumed.
      headers["content-type"] = "application/x-www-form-urlencoded";
      Object.assign(req, { body: params });
    }
    await next();
    // The default of five seconds would slow every test of the device flow.
    if (path === "/device/auth" && context.status === 200) Object.assign(context.body as object, { interval: 0.02 });
  });
  http.on("request", provider.callback());

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => http.close(resolve));
    http.closeAllConnections();
    await closed;
  }

  return {
    url,
    settings: { issuer: url, clientId: CLIENT_ID, scopes: [...SCOPES] },
    pasteUri: PASTE_URI,
    requests,
    grants: (type) => requests.filter(({ params }) => params.grant_type === type),
    visit: (address, decision = "consent") => visit(url, address, decision),
    async isActive(token) {
      const found = (await provider.AccessToken.find(token)) ?? (await provider.RefreshToken.find(token));
      return found?.isValid === true;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
