import type { ExtensionAPI, ExtensionContext, ToolCallEvent, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { ClaudeSettings } from "../settings/claude-settings.ts";
import type { CarryOverCheck, GuardOptions } from "../setup.ts";
import type { Verdict } from "../verdict.ts";
import { Borrowers } from "./borrowers.ts";
import { BOUND_TOOLS } from "./calls.ts";
import { type Filtered, FolderRules } from "./folder-rules.ts";
import { handDown, parentFolders } from "./lineage.ts";
import { ruleRows } from "./report.ts";

/** Claude Code's deny and ask rules, for pi's built-in tools. */
export class Rules {
  readonly borrowers: Borrowers = new Borrowers((cwd) => this.#in(cwd ?? this.#own.cwd));
  readonly #own: ClaudeSettings;
  readonly #parents: ClaudeSettings[];
  readonly #options: GuardOptions;
  readonly #byFolder = new Map<string, FolderRules>();
  /** What a call of grep came with, by its changed arguments. pi hands both events the same object. */
  readonly #given = new WeakMap<object, object>();
  #isHandedDown = false;

  constructor(_pi: ExtensionAPI, settings: ClaudeSettings, options: GuardOptions) {
    this.#own = settings;
    this.#options = options;
    this.#parents = parentFolders(options.env).map((cwd) => this.#settingsIn(cwd));
  }

  /** pi blocks the call if this throws. */
  async judge(event: ToolCallEvent, ctx: ExtensionContext): Promise<Verdict | undefined> {
    const { toolName } = event;
    const input: Record<string, unknown> = event.input;
    // Any other extension's tool may start a subagent.
    if (!this.#isHandedDown && !BOUND_TOOLS.has(toolName) && !toolName.startsWith("mcp__")) {
      this.#isHandedDown = true;
      handDown(this.#options.env, this.#own.cwd, this.#options.signal);
    }
    const rules = this.#in(ctx.cwd);
    const verdict = rules.judge(toolName, input);
    const changes = toolName === "grep" && verdict?.type !== "deny" && rules.forGrep(input);
    if (changes) {
      this.#given.set(input, { limit: input.limit, glob: input.glob });
      // A question shows the arguments, and a long list of names would hide what matters.
      Object.assign(input, verdict ? { limit: changes.limit } : changes);
    }
    return verdict;
  }

  /** Takes denied files out of a search's result. */
  filter(event: ToolResultEvent, ctx: ExtensionContext): Filtered | undefined {
    const { input } = event;
    Object.assign(input, this.#given.get(input));
    return this.#in(ctx.cwd).filter(event, input);
  }

  /** Claude Code leaves such a file out of its instructions. */
  forbidsReading(path: string): boolean {
    return this.#in(this.#own.cwd).now().book.forbidsReading(path);
  }

  check(): CarryOverCheck[] {
    return ruleRows(this.#in(this.#own.cwd).now().files);
  }

  #in(cwd: string): FolderRules {
    const known = this.#byFolder.get(cwd);
    if (known) return known;
    const own = cwd === this.#own.cwd ? this.#own : this.#settingsIn(cwd);
    const rules = new FolderRules(cwd, own, [this.#own, ...this.#parents]);
    this.#byFolder.set(cwd, rules);
    return rules;
  }

  #settingsIn(cwd: string): ClaudeSettings {
    return new ClaudeSettings({ ...this.#options, cwd, configDir: this.#options.settings().configDir });
  }
}
