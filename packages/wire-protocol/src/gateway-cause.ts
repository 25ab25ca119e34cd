import { ClaudeError } from "./claude-error.ts";

/**
 * The error for two refusals whose words point the wrong way: a 401 that the gateway got from its own upstream, and a
 * path that is not found because the base URL has too much of it. Undefined for any other. It opens with `said`.
 */
export function gatewayCause(status: number | undefined, said: string, baseUrl: string): ClaudeError | undefined {
  const opening = said.replace(/\.?$/, ".");
  if (status === 401 && isUpstreamRefusal(said)) {
    const cause = "Most likely the gateway's own key for the model service was refused, and your sign-in is fine.";
    return new ClaudeError("refused", `${opening} ${cause} Tell whoever runs the gateway.`);
  }
  const extra = /(\/v1(?:\/messages)?)\/*$/.exec(baseUrl)?.[1];
  if (!extra || (status !== 403 && status !== 404 && status !== 405)) return undefined;
  return new ClaudeError("config", `${opening} The base URL ends in ${extra}, which each request adds. Remove it.`);
}

/** For the 401 of a request with a bearer token. It had no `x-api-key`, so a complaint about one comes from further on. */
export function isUpstreamRefusal(said: string): boolean {
  return /invalid x-api-key|upstream|(?:Anthropic|Bedrock|Vertex_?AI)Exception/i.test(said);
}
