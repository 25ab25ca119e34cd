import { sep } from "node:path";
import ignore from "ignore";

/** Each pair of braces multiplies the patterns. */
const MAX_EXPANDED = 1000;
/** Each `**` multiplies the time that a match can take. */
const MAX_GLOBSTARS = 4;

/** The patterns in a rule's `paths`: a list, or one text with commas. None means that the rule always applies. */
export function patternsIn(paths: unknown): string[] {
  const patterns = [paths].flat().flatMap((text) => (typeof text === "string" ? splitAtCommas(text) : []));
  return patterns.every((pattern) => /^(?:\*\*)?(?:\/\*\*)?$/.test(pattern)) ? [] : patterns;
}

/** Tests a relative path as Claude Code does: by the rules of `.gitignore`, with braces, and in any letter case. */
export function matcherOf(patterns: string[]): (path: string) => boolean {
  const rules = ignore().add(expandAll(patterns).map((pattern) => pattern.replace(/\/\*\*$/, "")));
  return (path) => {
    try {
      return rules.ignores(plain(path));
    } catch {
      // The path leads out of the folder.
      return false;
    }
  };
}

/** Tests an absolute path against `claudeMdExcludes`. Unlike in `paths`, a glob has to fit all of it, in its own case. */
export function excluderOf(patterns: string[]): (path: string) => boolean {
  const namesOf = (path: string): string[] => path.replace(/^[a-z]:/i, (drive) => drive.toUpperCase()).split("/");
  const tests = patterns.map((pattern) => {
    const glob = plain(pattern.replace(/^!/, "")).replace(/@\(([^()]*)\)/g, (_all, any) => `{${any.split("|")}}`);
    const globs = expandAll([glob]).map((each) => namesOf(each).map(nameTestOf));
    return (names: string[]) => globs.some((steps) => fits(steps, names)) !== pattern.startsWith("!");
  });
  return (path) => tests.some((test) => test(namesOf(plain(path))));
}

type Step = "**" | ((name: string) => boolean);

function nameTestOf(glob: string): Step {
  if (glob === "**") return glob;
  const rule = ignore({ ignorecase: false }).add(`/${glob}`);
  return (name) => name === glob || (ignore.isPathValid(name) && rule.ignores(name));
}

function fits([step, ...steps]: Step[], names: string[]): boolean {
  const [name, ...rest] = names;
  if (step === undefined || name === undefined) return step === undefined && name === undefined;
  if (step !== "**") return step(name) && fits(steps, rest);
  return steps.length === 0 || names.some((_name, at) => fits(steps, names.slice(at)));
}

function plain(path: string): string {
  return path.replaceAll(sep, "/").normalize("NFC");
}

/** Commas within braces stay. */
function splitAtCommas(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number(character === "{") - Number(character === "}");
    if (character === "," && depth <= 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function expandAll(patterns: string[]): string[] {
  let room = MAX_EXPANDED;
  return patterns.flatMap((pattern) => {
    if (pattern.split("**").length - 1 > MAX_GLOBSTARS) return [];
    const expanded = expandBraces(pattern.normalize("NFC"), room);
    room -= expanded.length - 1;
    return expanded;
  });
}

/** From the innermost braces outwards. A pattern that would become more than `limit` stays as it is. */
function expandBraces(pattern: string, limit: number): string[] {
  const [open, done] = [[pattern], new Set<string>()];
  for (let next = open.pop(), steps = 0; next !== undefined; next = open.pop()) {
    const [, start, choices, end] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(next) ?? [];
    if (choices === undefined) done.add(next);
    else open.push(...choices.split(",", limit + 1).map((choice) => start + choice.trim() + end));
    if (done.size + open.length > limit || ++steps > 2 * MAX_EXPANDED) return [pattern];
  }
  return [...done];
}
