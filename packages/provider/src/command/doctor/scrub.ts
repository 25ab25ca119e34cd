import { join } from "node:path";
import { redact } from "@pi-claude/pi-stream";
import type { Account } from "@pi-claude/wire-protocol";
import type { Config, Env } from "../../config/index.ts";

export interface Private {
  home: string;
  agentDir: string;
  cwd: string;
  env: Env;
  config: Config;
  account?: Account;
}

const PLACE_NAME = /^(?:PI_CLAUDE|CLAUDE|ANTHROPIC)_/;

/**
 * Makes a text fit for a public report. The checks pass on paths and errors, so besides secrets this takes out whatever
 * points to a person or an organisation: addresses, folders and the names of servers.
 */
export function createScrubber({ home, agentDir, cwd, env, config, account }: Private): (text: string) => string {
  const standIns = new Map<string, string>();
  for (const [name, given = ""] of Object.entries(env)) {
    const value = given.trim();
    if (PLACE_NAME.test(name) && /[\\/]./.test(value)) standIns.set(value, `$${name}`);
  }
  for (const url of [env.ANTHROPIC_BASE_URL, ...Object.values(config.oauth)]) {
    if (typeof url === "string" && URL.canParse(url)) standIns.set(new URL(url).hostname, "<host>");
  }
  if (account?.organization) standIns.set(account.organization, "<organisation>");
  if (config.cli.configDir) standIns.set(config.cli.configDir, "<account folder>");
  standIns.set(cwd, "<project>");
  if (agentDir !== join(home, ".pi", "agent")) standIns.set(agentDir, "<agent folder>");
  standIns.set(home, "~");

  // Longest first, so that a project inside the home folder loses its whole path. A root folder hides nothing.
  const literals = [...standIns.keys()].filter((text) => text.length > 1).sort((a, b) => b.length - a.length);
  const escaped = literals.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const known = new RegExp(`(?<!\\w)(?:${escaped.join("|") || "(?!)"})(?![\\w-])`, "g");
  return (text) =>
    redact(text, { env, mark: "<secret>" })
      .replace(/\b[a-z][a-z\d+.-]{0,15}:\/\/[^\s.]\S*?(?=[.,;:)"]*(?:\s|$))/gi, "<url>")
      .replace(/[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b/gi, "<email>")
      .replace(/\barn:aws[\w:/.-]*[\w]/g, "<arn>")
      .replace(known, (literal) => standIns.get(literal) ?? "")
      // Another home, such as that of Windows under WSL.
      .replace(/(?<=[\\/](?:Users|home)[\\/])[^\\/\n]+(?=[\\/])/g, "<user>");
}
