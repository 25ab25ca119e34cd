// An organisation's `strictKnownMarketplaces` and `blockedMarketplaces`, and the switches that go with them.
import { type Fields, fieldsOf } from "../files/json.ts";
import type { SettingsFile } from "../settings/claude-settings.ts";

export const SKILLS_FOLDER = "skills-dir";
export const INLINE = "inline";

const GITHUB = "github.com";

/** Why the organisation keeps out the plugins from a source, if it does. The source must pass each of its files. */
export function whyForbidden(source: Fields, files: readonly SettingsFile[]): string | undefined {
  for (const { fields, name } of files.filter(({ scope }) => scope === "managed")) {
    const { allowedMarketplaces, strictKnownMarketplaces: allowed = allowedMarketplaces } = fields;
    if (source.source === INLINE) {
      if (isSet(fields.disableSideloadFlags)) return `disableSideloadFlags is set in ${name}.`;
      continue;
    }
    if (source.source === SKILLS_FOLDER && isSet(fields.strictPluginOnlyCustomization)) {
      return `strictPluginOnlyCustomization is set in ${name}.`;
    }
    if (itemsIn(fields.blockedMarketplaces).some((item) => blocks(item, source))) {
      return `Its source is in blockedMarketplaces in ${name}.`;
    }
    if (allowed !== undefined && !itemsIn(allowed).some((item) => allows(item, source))) {
      return `Its source is not in strictKnownMarketplaces in ${name}.`;
    }
  }
  return undefined;
}

/** A plugin without a marketplace must not pass for one that the organisation names. */
export function whyReserved(id: string, files: readonly SettingsFile[]): string | undefined {
  const isNamesake = (other: string): boolean => other.split("@")[0] === id.split("@")[0];
  const file = files.find(
    ({ scope, fields }) => scope === "managed" && Object.keys(fieldsOf(fields.enabledPlugins)).some(isNamesake),
  );
  return file && `Its name is taken by a plugin in ${file.name}.`;
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
}

function itemsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}

function allows(item: Fields, source: Fields): boolean {
  if (item.source === "hostPattern") return fits(item.hostPattern, addressOf(source)?.host);
  if (item.source === "pathPattern") {
    return (source.source === "file" || source.source === "directory") && fits(item.pathPattern, source.path);
  }
  if (item.source === undefined || item.source !== source.source || item.ref !== source.ref) return false;
  if (isWithinOwner(String(item.repo), String(source.repo)))
    return item.path === undefined || item.path === source.path;
  return ["repo", "url", "path", "package", "name"].every((key) => item[key] === source[key]);
}

/** A block also holds for another spelling of the repository, and for each branch and path that it does not name. */
function blocks(item: Fields, source: Fields): boolean {
  if (allows(item, source)) return true;
  const [blocked, own] = [addressOf(item), addressOf(source)];
  if (!blocked || blocked.host !== own?.host) return false;
  const isSame = blocked.path === own.path || isWithinOwner(blocked.path, own.path);
  return isSame && ["ref", "path"].every((key) => item[key] === undefined || item[key] === source[key]);
}

function isWithinOwner(pattern: string, repository: string): boolean {
  return /^[^/*]+\/\*$/.test(pattern) && repository.startsWith(pattern.slice(0, -1));
}

function addressOf({ source, repo, url }: Fields): { host: string; path: string } | undefined {
  const written = source === "github" ? `https://${GITHUB}/${repo}` : String(url);
  // git also takes `user@host:path`.
  const address = written.replace(/^([^/:]+@[^/:]+):/, "ssh://$1/");
  if (!URL.canParse(address)) return undefined;
  const { hostname, pathname } = new URL(address.toLowerCase());
  return { host: hostname, path: pathname.replace(/^\/+|(\.git)?\/*$/g, "") };
}

function fits(pattern: unknown, text: unknown): boolean {
  try {
    return typeof pattern === "string" && typeof text === "string" && text !== "" && new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}
