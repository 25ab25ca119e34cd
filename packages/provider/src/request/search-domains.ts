import type { SearchQuery } from "@pi-claude/pi-stream";

/** A host in lower-case ASCII, so that a look-alike is another host, and a decoded path in lower case. */
interface Place {
  host: string;
  path: string;
}

/** Why a search should not have given the source at `url`, if it should not. A gateway may ignore both lists. */
export function domainMark(url: string, { allowedDomains = [], blockedDomains = [] }: SearchQuery): string | undefined {
  if (allowedDomains.length + blockedDomains.length === 0) return undefined;
  const source = placeOf(url);
  if (!source) return "not a web address";
  const isIn = (entries: string[]): boolean => entries.some((entry) => covers(entry, source));
  if (isIn(blockedDomains)) return `${source.host}, in blocked_domains`;
  return allowedDomains.length === 0 || isIn(allowedDomains) ? undefined : `${source.host}, outside allowed_domains`;
}

/** As Anthropic documents it: a domain covers its subdomains, a path what is below it, and a path may hold a `*`. */
function covers(entry: string, { host, path }: Place): boolean {
  // Anthropic takes no scheme and no `*.`, but their meaning is plain where a gateway does.
  const rule = placeOf(`https://${entry.trim().replace(/^(?:https?:\/\/)?(?:\*?\.)?/i, "")}`);
  return rule !== undefined && `.${host}`.endsWith(`.${rule.host}`) && coversPath(rule.path, path);
}

/** By whole segments, so that `/acme` does not cover `/acme-fake`. */
function coversPath(rule: string, path: string): boolean {
  const [first = "", ...rest] = withSlash(rule).split("*");
  const whole = withSlash(path);
  if (!whole.startsWith(first)) return false;
  let at = first.length;
  // After a last `*`, nothing more has to follow.
  for (const part of rule.endsWith("*") ? rest.slice(0, -1) : rest) {
    const found = whole.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return true;
}

function withSlash(path: string): string {
  return path.endsWith("/") ? path : `${path}/`;
}

function placeOf(address: string): Place | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, pathname } = new URL(address);
  if (protocol !== "https:" && protocol !== "http:") return undefined;
  return { host: hostname.replace(/\.$/, ""), path: decoded(pathname).toLowerCase() };
}

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
