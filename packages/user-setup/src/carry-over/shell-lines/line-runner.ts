import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mergeEnv, Supervisor } from "@pi-claude/cli-transport/process";
import { fieldsOf } from "../../files/json.ts";
import { runHook } from "../../hooks/run-hook.ts";
import type { SettingsFile } from "../../settings/claude-settings.ts";
import type { Env, SetupOptions } from "../../setup.ts";
import { lastCommandOf } from "./plain-commands.ts";
import type { Use } from "./use.ts";

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_OUTPUT = 30_000;
const PREVIEW = 2000;
/** Claude Code's words, which a skill may look for. */
const NO_OUTPUT = "(Bash completed with no output)";
/** For these, the exit code 1 is an answer: nothing was found, or the files differ. */
const ANSWERS_WITH_1 = /^(?:[ef]?grep|rg|find|diff|test|\[|git (?:diff|grep))(?: |$)/;
/** A plan's token is for the `claude` program alone. */
const WITHHELD = /^CLAUDE_CODE_OAUTH_/i;

/** The text for the line's place, or whole sentences on why there is none. */
export interface LineResult {
  type: "output" | "problem";
  text: string;
}

interface How {
  use: Use;
  /** The settings whose `env` counts. */
  files: readonly SettingsFile[];
  signal: AbortSignal;
}

/** Takes what the user's rules hide out of a command's output. */
type Filter = (command: string, output: string) => string;

/** Runs shell lines that have been allowed. What they leave running, and their saved output, ends with the session. */
export class LineRunner {
  readonly #supervisor = new Supervisor();
  readonly #env: Env;
  readonly #cwd: string;
  readonly #filter: Filter;

  constructor({ env, onEnd }: SetupOptions, cwd: string, filter: Filter) {
    this.#env = env;
    this.#cwd = cwd;
    this.#filter = filter;
    onEnd(() => this.#supervisor.close());
  }

  static usesPowerShell({ fields }: Use["prompt"]): boolean {
    return fields.shell === "powershell" && process.platform === "win32";
  }

  /** Undefined if the signal has fired. */
  async run(command: string, how: How): Promise<LineResult | undefined> {
    const env = this.#envFor(how);
    const limit = Number(env.BASH_DEFAULT_TIMEOUT_MS);
    const seconds = (limit > 0 ? limit : DEFAULT_TIMEOUT_MS) / 1000;
    const job = { ...shellFor(command, how.use.prompt), seconds, inBackground: false };
    const ending = await runHook(job, "", { supervisor: this.#supervisor, cwd: this.#cwd, env, signal: how.signal });
    if (ending.type === "aborted") return undefined;
    if (ending.type === "failed") return { type: "problem", text: `\`${command}\` ${ending.problem}.` };

    const { code, stdout, stderr } = ending;
    const printed = (stdout + stderr).trimEnd().replace(/^\s*\n/, "");
    const output = this.#shortened(this.#filter(command, printed));
    if (code === 0 || (code === 1 && ANSWERS_WITH_1.test(lastCommandOf(command))))
      return { type: "output", text: output || NO_OUTPUT };
    const end = code === null ? "was ended by a signal" : `failed with exit code ${code}`;
    return { type: "problem", text: `\`${command}\` ${end}.\n${output}`.trimEnd() };
  }

  #envFor({ use: { values }, files }: How): Env {
    const inherited = Object.entries(this.#env).filter(([name]) => !WITHHELD.test(name));
    const set = files.flatMap(({ fields }) => Object.entries(fieldsOf(fields.env)));
    return mergeEnv(Object.fromEntries(inherited), {
      ...Object.fromEntries(set.map(([name, value]) => [name, String(value)])),
      CLAUDE_CODE_SESSION_ID: values.get("CLAUDE_SESSION_ID"),
      CLAUDE_EFFORT: values.get("CLAUDE_EFFORT"),
      // Nobody could close an editor.
      GIT_EDITOR: "true",
    });
  }

  #shortened(output: string): string {
    if (output.length <= MAX_OUTPUT) return output;
    const file = join(this.#supervisor.makeFolder(), "output.txt");
    writeFileSync(file, output, { mode: 0o600 });
    const start = output.slice(0, PREVIEW).toWellFormed();
    return `${start}\n[The output has ${output.length} characters. All of it is in ${file}]`;
  }
}

/** Always bash, whatever the user's shell is, since the line was judged as bash reads it. */
function shellFor(command: string, prompt: Use["prompt"]): { command: string; args?: string[]; shell: string } {
  if (LineRunner.usesPowerShell(prompt)) return { command, shell: "powershell" };
  // One stream keeps errors in their place among the output.
  const script = `exec 2>&1; ${command}`;
  // Node gives a program a socket for its input, and bash would then read `.bashrc` as if it ran under ssh.
  return process.platform === "win32"
    ? { command: script, shell: "bash" }
    : { command: "bash", args: ["--norc", "-c", script], shell: "bash" };
}
