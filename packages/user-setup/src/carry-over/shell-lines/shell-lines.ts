import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { printable, textOf } from "../../files/text.ts";
import { isTrustedByUser } from "../../pi-versions.ts";
import { FolderRules } from "../../rules/folder-rules.ts";
import { parentFolders } from "../../rules/lineage.ts";
import { ClaudeSettings, type SettingsFile } from "../../settings/claude-settings.ts";
import { rulesIn } from "../../settings/permission-rules.ts";
import { refusalOf, type Verdict } from "../../verdict.ts";
import type { Shared } from "../part.ts";
import { allowanceOf, allowedToolsOf } from "./allowance.ts";
import { isAllowed } from "./is-allowed.ts";
import { type LineResult, LineRunner } from "./line-runner.ts";
import type { Use } from "./use.ts";

export type { LineResult };

/** Claude Code's words, which a skill may look for. */
const DISABLED: LineResult = { type: "output", text: "[shell command execution disabled by policy]" };
const STOPPED: LineResult = { type: "problem", text: "The user stopped the shell lines." };

/** Runs the shell lines of skills and commands where Claude Code would run them unasked, and asks about the others. */
export class ShellLines {
  readonly #shared: Shared;
  readonly #rules: FolderRules;
  readonly #runner: LineRunner;

  constructor(shared: Shared) {
    const { options, place } = shared;
    const { configDir } = options.settings();
    const parents = parentFolders(options.env).map((cwd) => new ClaudeSettings({ ...options, cwd, configDir }));
    this.#shared = shared;
    this.#rules = new FolderRules(place.cwd, place.settings, parents);
    this.#runner = new LineRunner(options, place.cwd, (command, text) => {
      const kept = this.#rules.filter(
        { toolName: "bash", content: [{ type: "text", text }], isError: false },
        { command },
      );
      return kept ? textOf(kept.content) : text;
    });
  }

  /** One result for each command. All are judged before any runs, and the user's prompt runs all of them or none. */
  async run(commands: string[], use: Use, ctx: ExtensionContext): Promise<LineResult[]> {
    const { options, place } = this.#shared;
    if (this.#rules.now().files.some(({ fields }) => fields.disableSkillShellExecution === true))
      return commands.map(() => DISABLED);
    const isTrusted = isTrustedByUser(ctx, options.trustsProject);
    const files = place.settings.files();
    const trusted = files.filter(({ scope }) => isTrusted || scope === "user" || scope === "managed");
    const judge = this.#judgeFor(use, trusted, isTrusted);
    const lines = commands.map((command) => ({ command, verdict: judge(command) }));
    // pi forgets its signal when the run ends.
    const signal = AbortSignal.any([options.signal, ...(ctx.signal ? [ctx.signal] : [])]);

    const denied = lines.filter(({ verdict }) => verdict?.type === "deny");
    const open = use.by === "user" && denied.length > 0 ? [] : lines.filter(({ verdict }) => verdict?.type === "ask");
    const agreed = open.length > 0 && ctx.hasUI && (await ctx.ui.confirm(...questionOf(open, use), { signal }));
    if (signal.aborted) return commands.map(() => STOPPED);
    const refusals = lines.map((line): LineResult | undefined => {
      const { command, verdict } = line;
      if (!verdict || (verdict.type === "ask" && (agreed || !open.includes(line)))) return undefined;
      const why = verdict.type === "ask" && ctx.hasUI ? "Not run. The user declined." : refusalOf(verdict);
      return { type: "problem", text: `\`${command}\`: ${why}` };
    });
    const first = refusals.find(Boolean);
    if (use.by === "user" && first) return refusals.map((refusal) => refusal ?? first);

    const runAll = async (cancel?: AbortSignal): Promise<LineResult[]> => {
      const how = { use, files: trusted, signal: cancel ? AbortSignal.any([signal, cancel]) : signal };
      const results = await Promise.all(commands.map((command, at) => refusals[at] ?? this.#runner.run(command, how)));
      return results.map((result) => result ?? STOPPED);
    };
    let running: Promise<LineResult[]> | undefined;
    // Before a run has begun, pi shows nothing and does not take Esc.
    if (ctx.hasUI && ctx.isIdle()) {
      await options.host?.cancellable(ctx, `Running the shell lines of /${use.prompt.name}`, (cancel) => {
        running = runAll(cancel);
        return running;
      });
    }
    return running ?? runAll();
  }

  /** Deny and ask rules hold from every file. Only the `trusted` ones can allow anything. */
  #judgeFor(use: Use, trusted: SettingsFile[], isTrusted: boolean) {
    const { options, place } = this.#shared;
    const { prompt, by } = use;
    const { files } = this.#rules.now();
    const granted = allowanceOf({ files, trusted, own: allowedToolsOf(use) }, place, options.env);
    // The model may have read the file only to edit it, so its read must change nothing unasked.
    const allowance = by === "user" ? granted : { ...granted, all: false, patterns: [] };
    const uncovered = by === "user" ? ", and no allow rule covers all of it" : "";
    const asksForSkills = by === "model" && rulesIn(files).some(({ type, tool }) => type === "ask" && tool === "Skill");
    const isPowerShell = LineRunner.usesPowerShell(prompt);
    return (command: string): Verdict | undefined => {
      const verdict = this.#rules.judge(isPowerShell ? "powershell" : "bash", { command });
      if (verdict) return verdict;
      if (prompt.source === "project" && !isTrusted)
        return { type: "ask", reason: "It comes with the project, which you have not told pi to trust." };
      if (asksForSkills) return { type: "ask", reason: "An ask rule names the Skill tool." };
      if (!isPowerShell && isAllowed(command, allowance, place, options.env)) return undefined;
      return { type: "ask", reason: `It is not known to be read-only${uncovered}.` };
    };
  }
}

/** A command is never cut short, since its end may be what matters. */
function questionOf(lines: { command: string; verdict?: Verdict }[], { prompt, by }: Use): [string, string] {
  const parts = lines.map(({ command, verdict }) => {
    const shown = command.split("\n").map((line) => `  ${printable(line.replaceAll("\t", "  "))}`);
    return [...shown, verdict?.reason].join("\n");
  });
  const start = by === "model" ? ["The model has read this skill, to use it or to edit it."] : [];
  return [`Run the shell lines of /${prompt.name}?`, [...start, ...parts].join("\n\n")];
}
