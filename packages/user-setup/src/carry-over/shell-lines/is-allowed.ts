// When in doubt, the answer is no: that costs the user a question, where a wrong yes runs what Claude Code would not.
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isInside } from "../../files/folders.ts";
import { endOf } from "../../files/spellings.ts";
import { programOf, startedBy } from "../../rules/shell/programs.ts";
import { Scope } from "../../rules/shell/scope.ts";
import type { Step } from "../../rules/shell/steps.ts";
import { UNKNOWN } from "../../rules/shell/unknown.ts";
import { stepsOf } from "../../rules/shell/walk.ts";
import { fitsPattern } from "../../settings/permission-rules.ts";
import type { Env } from "../../setup.ts";
import type { Place } from "../settings.ts";
import type { Allowance } from "./allowance.ts";
import { type PlainCommand, plainCommandsOf } from "./plain-commands.ts";
import { isReadOnly } from "./read-only.ts";

/** These run other commands or change the shell, so a rule that names them does not say what they do. */
const BEYOND_RULES = new Set(
  `. source eval exec command builtin trap enable alias hash bind complete compgen fc coproc let read mapfile readarray
  declare typeset local export readonly unset set shopt printf test [ cd pushd popd env find sed jq ln`.split(/\s+/),
);

type FileStep = Step & { type: "file" };

/** Whether Claude Code would run the line unasked, given that no deny or ask rule fits it. */
export function isAllowed(line: string, allowance: Allowance, { cwd, home }: Place, env: Env): boolean {
  const { all, isGuarded, patterns, folders } = allowance;
  const steps = stepsOf(line, new Scope(cwd, home, env));
  const files = steps.filter((step) => step.type === "file").filter((step) => !isDiscarded(step));
  const changed = files.filter(({ use }) => use === "write" || use === "tidy");
  if (steps.some(({ type }) => type === "hidden") || changed.some((step) => isProtected(step, folders))) return false;
  // Claude Code holds such rules against a line with a substitution in more ways than we know.
  if (all) return !(isGuarded && /`|\$\(/.test(line));

  const commands = plainCommandsOf(line);
  // A folder that looks like a bare repository can hold settings with which git runs any program.
  if (commands?.some(({ words }) => words[0] === "git") && existsSync(join(cwd, "HEAD"))) return false;
  const isCovered = (command: PlainCommand): boolean =>
    isReadOnly(command) || (followsRules(command) && patterns.some((pattern) => covers(pattern, command)));
  return Boolean(commands?.every(isCovered)) && files.every(({ path }) => isWithin(path, folders));
}

function isDiscarded({ use, path }: FileStep): boolean {
  return use === "write" && path === "/dev/null";
}

function isWithin(path: string, folders: string[]): boolean {
  if (UNKNOWN.test(path) || path.split(/[\\/]/).includes("..")) return false;
  return folders.some((folder) => isInside(folder, endOf(path)));
}

/**
 * No rule lets a line empty a folder, or change `.git`, `.claude` or a file that configures a tool, such as
 * `lefthook.yml`. Which of those Claude Code guards is not known, so any file that could be one counts.
 */
function isProtected({ use, path, source }: FileStep, folders: string[]): boolean {
  if (!isWithin(path, folders) || (use === "tidy" && source.includes("*"))) return true;
  return [resolve(path), endOf(path)].some((name) => {
    const folder = folders.find((each) => isInside(each, name)) ?? "";
    return /^$|(?:^|[\\/])\.|\.(?!(?:txt|md|log|csv)$)\w+$/.test(relative(folder, name));
  });
}

function followsRules({ words: [name = "", ...args], hasGlob }: PlainCommand): boolean {
  const program = programOf(name);
  if (startedBy(program, args, "").length > 0) return false;
  if (/awk$/.test(program)) return !args.some((word) => /system|getline|ENVIRON|[|>@]|^-[^Fv]/.test(word));
  if (/^(?:cp|mv|touch)$/.test(program)) return !hasGlob && !args.some((word) => word.startsWith("-"));
  if (/^(?:rm|rmdir|mkdir|tee)$/.test(program)) return !hasGlob;
  return !BEYOND_RULES.has(program);
}

/** `npm test` fits only that. `npm run *` and `npm run:*` fit `npm run`, alone or with arguments. */
function covers(pattern: string, { text, unquoted }: PlainCommand): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const start = /^([^*]+)[: ]\*$/.exec(pattern)?.[1];
  if (start) return [text, unquoted].some((each) => `${each} `.startsWith(`${start} `));
  return !pattern.endsWith(":*") && !pattern.includes("\\*") && fitsPattern(pattern, text);
}
