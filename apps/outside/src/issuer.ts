import { generateKeyPairSync, randomUUID } from "node:crypto";
import Provider from "oidc-provider";
import { listen } from "./loopback.ts";

export const CLIENT = { client_id: "gateway", client_secret: "made-up-secret" };

export interface Issuer extends AsyncDisposable {
  url: string;
  /** Who signs in next. The address is `<user>@example.com`. */
  user: string;
}

/** A company's single sign-on, with the gateway as its one client. Its sign-in and consent pages answer themselves. */
export async function startIssuer(gatewayUrl: string): Promise<Issuer> {
  const listening = await listen();
  const issuer: Issuer = { ...listening, user: "first" };
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const lifetimes = ["AccessToken", "Grant", "IdToken", "Interaction", "RefreshToken", "Session"];
  const provider = new Provider(issuer.url, {
    clients: [
      {
        ...CLIENT,
        redirect_uris: [`${gatewayUrl}/oauth/callback`],
        grant_types: ["authorization_code", "refresh_token"],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, name: sub, email: `${sub}@example.com`, email_verified: true }),
    }),
    issueRefreshToken: () => true,
    ttl: Object.fromEntries(lifetimes.map((name) => [name, 86_400])),
  });
  provider.use(async (context, next) => {
    const { path, req, res } = context;
    if (!path.startsWith("/interaction/")) return next();
    const { params } = await provider.interactionDetails(req, res);
    const grant = new provider.Grant({ accountId: issuer.user, clientId: CLIENT.client_id });
    grant.addOIDCScope(String(params.scope));
    const result = { login: { accountId: issuer.user }, consent: { grantId: await grant.save() } };
    context.redirect(await provider.interactionResult(req, res, result));
  });
  listening.http.on("request", provider.callback());
  return issuer;
}
