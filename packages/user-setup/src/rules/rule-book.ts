import { resolve } from "node:path";
import { endOf, entryAt, isTooLong, pathsOpenedFor } from "../files/spellings.ts";
import { fitsPattern, type Rule, verdictOf } from "../settings/permission-rules.ts";
import { strictest, type Verdict } from "../verdict.ts";
import { BOUND_TOOLS, rulesOnCall } from "./calls.ts";
import type { Folders } from "./path-patterns.ts";
import { PathRules } from "./path-rules.ts";
import type { Searched } from "./search-results.ts";
import { ShellRules } from "./shell/shell-rules.ts";

const PATH_TOO_LONG: Verdict = { type: "deny", reason: "The path is too long to check against the user's rules." };

type Input = Record<string, unknown>;

/** The rules as they stand at one time, made ready to judge calls. */
export class RuleBook {
  readonly rules: readonly Rule[];
  readonly #home: string;
  readonly #paths: PathRules;
  /** As in Claude Code, a search makes no exception for a `!` rule. */
  readonly #searchPaths: PathRules;
  readonly shell: ShellRules;

  constructor(rules: readonly Rule[], places: readonly [Folders, ...Folders[]]) {
    this.rules = rules;
    this.#home = places[0].home;
    this.#paths = new PathRules(rules, places);
    const plain = rules.filter(({ type, content }) => type === "ask" || !content?.startsWith("!"));
    this.#searchPaths = plain.length < rules.length ? new PathRules(plain, places) : this.#paths;
    this.shell = new ShellRules(this.#patternsFor("Bash"), this.#paths, this.#home);
  }

  judge(toolName: string, input: Input, cwd: string): Verdict | undefined {
    const tool = BOUND_TOOLS.get(toolName);
    if (!tool) return undefined;
    const { use } = tool;
    if (use && this.#paths.rules.length > 0 && isTooLong(String(input.path))) return PATH_TOO_LONG;
    const onPath = use ? this.#opened(input, cwd).flatMap((path) => this.#paths.ruleFor(use, path) ?? []) : [];
    return strictest([
      ...[...rulesOnCall(this.rules, tool, input), ...onPath].map(verdictOf),
      toolName === "bash" ? this.shell.judge(String(input.command), cwd) : undefined,
      toolName === "powershell" ? this.#judgePowerShell(String(input.command)) : undefined,
    ]);
  }

  forbidsReading(path: string): boolean {
    return this.#paths.ruleFor("read", path)?.type === "deny";
  }

  /** The folders that a call of grep, find or ls looks in, unless no rule could hide anything from it. */
  searched(toolName: string, input: Input, cwd: string): Searched[] | undefined {
    if (!this.#paths.rules.some(({ tool }) => tool === "Read")) return undefined;
    const paths = new Set(this.#opened(input, cwd).flatMap((path) => [path, resolve(path)]));
    const found = [...paths].map((path) => ({ path, end: endOf(path) })).filter(({ end }) => entryAt(end));
    const folders = found.filter(({ end }) => entryAt(end)?.isDirectory());
    // A single file was judged before the call.
    if (found.length > 0 && folders.length === 0) return undefined;
    return folders.map(({ path, end }) => {
      const ruleFor = this.#searchPaths.within(path);
      // An ask rule hides only content, and not from a search of a folder that the user has just been asked about.
      const showsAsked = toolName !== "grep" || this.#paths.ruleFor("read", path)?.type === "ask";
      const hides = (name: string): boolean => {
        const type = ruleFor(name)?.type;
        return type === "deny" || (type === "ask" && !showsAsked);
      };
      return { folder: end, hides };
    });
  }

  #opened({ path }: Input, cwd: string): string[] {
    return pathsOpenedFor(String(path ?? "") || ".", cwd, this.#home);
  }

  #patternsFor(shell: string): Rule[] {
    return this.rules.filter(({ tool, content }) => tool === shell && content);
  }

  /** We have no parser for PowerShell, so only a plain match is sure. */
  #judgePowerShell(command: string): Verdict | undefined {
    const rules = [...this.#patternsFor("PowerShell"), ...this.#patternsFor("Bash")];
    if (rules.length + this.#paths.rules.length === 0) return undefined;
    const parts = [command, ...command.split(/[;|&\n{}()]/)].map((part) => part.trim().toLowerCase());
    const matching = rules.filter(({ content = "" }) => {
      const pattern = content.toLowerCase().replace(/:\*$/, " *");
      return parts.some((part) => fitsPattern(pattern, part) || fitsPattern(pattern, `${part} `));
    });
    const reason = "A PowerShell command cannot be checked against the user's rules for commands and files.";
    return strictest([...matching.map(verdictOf), { type: "ask", reason }]);
  }
}
