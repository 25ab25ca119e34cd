import { parse, relative, sep } from "node:path";
import ignore from "ignore";
import type { Fields } from "../files/json.ts";
import { namesOf } from "../files/spellings.ts";
import { digestOf } from "../files/text.ts";
import type { ClaudeSettings } from "../settings/claude-settings.ts";
import { fitsParameter, fitsPattern, rulesIn } from "../settings/permission-rules.ts";
import type { GuardOptions } from "../setup.ts";
import type { Hook } from "./parse-hooks.ts";

/** Names with `|` or `,` between them are compared whole. Any other matcher is a regular expression, not anchored. */
export function fitsMatcher(matcher: string, name: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w\s|,-]+$/.test(matcher)) return matcher.split(/[|,]/).some((one) => spelt(one.trim()) === spelt(name));
  // Within brackets, a hyphen marks a range.
  const loose = name.startsWith("mcp__")
    ? matcher.replace(/\[[^\]]*\]|\\?-/g, (s) => (s[0] === "[" ? s : "[-_]"))
    : matcher;
  return new RegExp(loose).test(name);
}

/** pi's own MCP client cuts a long name, and ends it with a hash of the whole. A hook that names the tool has the rest. */
export function uncutName(name: string, nameInPi: string, hooks: () => Hook[]): string {
  const [, hash] = /^mcp__.*_([0-9a-f]{8})$/.exec(nameInPi) ?? [];
  if (!hash) return name;
  const [, server] = name.split("__");
  const tool = hooks()
    .flatMap(({ matcher, condition = "" }) => `${matcher} ${condition}`.split(/__|[^\w-]/))
    .find((word) => digestOf(`${server}\0${word}`).startsWith(hash));
  return tool ? `mcp__${server}__${tool}` : name;
}

/** pi's own MCP client writes `_` for each `-` in a name. */
function spelt(name: string): string {
  return name.startsWith("mcp__") ? name.replaceAll("-", "_") : name;
}

/** Whether a call fits a hook's `if`. A command that cannot be judged does. */
export async function fitsCondition(
  { condition, file }: Hook,
  { name, input }: { name: string; input: Fields },
  { cwd, home }: Pick<ClaudeSettings, "cwd" | "home">,
  { load = (importer) => importer() }: Pick<GuardOptions, "load">,
): Promise<boolean> {
  const [rule] = condition ? rulesIn([{ ...file, fields: { permissions: { deny: [condition] } } }]) : [];
  if (!rule) return true;
  const isServer = name.startsWith("mcp__") && spelt(name).startsWith(`${spelt(rule.tool)}__`);
  if (!isServer && !fitsPattern(spelt(rule.tool), spelt(name))) return false;
  if (!rule.content || fitsParameter(rule, input)) return true;
  if (name === "Bash") {
    const { ShellRules } = await load(() => import("../rules/shell/shell-rules.ts"));
    const shell = new ShellRules([rule], { rules: [], ruleFor: () => undefined }, home);
    return Boolean(await shell.judge(String(input.command), cwd));
  }
  if (typeof input.file_path !== "string") return true;
  const [, anchor = "", line = ""] = /^(\/\/|~\/|\.?\/)?(.*)$/s.exec(rule.content) ?? [];
  const pattern = ignore().add(anchor ? `/${line}` : line);
  return namesOf(input.file_path).some((path) => {
    const { root } = parse(path);
    // A name such as `*.ts` also fits outside the working folder.
    const folders = anchor === "//" ? [root] : anchor === "~/" ? [home] : anchor ? [cwd] : [cwd, root];
    const below = folders.map((folder) => relative(folder, path).replaceAll(sep, "/")).find(ignore.isPathValid);
    return below !== undefined && pattern.ignores(below);
  });
}
