import type { ExtensionContext, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { claudeFolder } from "@pi-claude/cli-transport/process";
import { modelTraits } from "@pi-claude/wire-protocol";
import { type Fields, fieldsIn, fieldsOf, readState } from "../../files/json.ts";
import { isCalledByScript } from "../../pi-versions.ts";
import { resultTexts } from "../instructions/deliver.ts";
import type { Shared } from "../part.ts";
import type { Catalog } from "./catalog.ts";
import type { Entry } from "./entry.ts";
import { fit, INTRO, type Line, textOf } from "./listing.ts";

const USUAL_WINDOW = 200_000;
const LATE_INTRO = `More skills apply now. ${INTRO}`;

/** What the model is told of the skills and commands. No request changes what an earlier one said. */
export class ModelList {
  readonly #shared: Shared;
  #usage: Fields | undefined;
  #settled: Line[] | undefined;
  /** Added to a result in this turn, and not yet in the session. */
  readonly #added: string[] = [];

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  /** Claude Code's count of uses is in a large file, which is read only when descriptions have to give way. */
  async prepare(catalog: Catalog, ctx: ExtensionContext): Promise<void> {
    if (!this.#settled && this.lines(catalog, ctx).some(({ isCut }) => isCut)) await this.readUsage();
  }

  async readUsage(): Promise<void> {
    if (this.#usage) return;
    const { options, place } = this.#shared;
    const { stateFile } = claudeFolder({ ...options, cwd: place.cwd, configDir: options.settings().configDir });
    this.#usage = fieldsOf(fieldsIn(await readState(stateFile)).skillUsage);
  }

  /** From here on the list stays as it is, whichever model is chosen. */
  settle(catalog: Catalog, ctx: ExtensionContext): Line[] {
    this.#settled = this.lines(catalog, ctx);
    return this.#settled;
  }

  /** Those of every request. */
  lines(catalog: Catalog, ctx: ExtensionContext): Line[] {
    return this.#settled ?? this.preview(catalog, ctx);
  }

  /** The same for a catalog that need not be the session's. */
  preview(catalog: Catalog, ctx: ExtensionContext): Line[] {
    const { replacesPrompt } = this.#shared.options.settings();
    // pi's own prompt lists what pi has loaded.
    const entries = catalog.entries.filter(
      (entry) => !entry.paths && (replacesPrompt || entry.kind === "commands" || !catalog.isPis(entry)),
    );
    return this.#fit(entries, catalog, ctx);
  }

  startTurn(): void {
    this.#added.length = 0;
  }

  /** What to add to a result: the skills that have become due, and those that a compaction has taken away. */
  lateText(catalog: Catalog, event: ToolResultEvent, ctx: ExtensionContext): string {
    const { due } = catalog.late;
    // The result of a call that a script made goes to the script. The model sees the script's own result.
    if (due.length === 0 || isCalledByScript(event)) return "";
    const told = [...resultTexts(ctx), ...this.#added].filter((text) => text.startsWith(LATE_INTRO)).join("\n");
    const isTold = ({ name }: Entry): boolean =>
      ["\n", ": ", " ("].some((end) => `${told}\n`.includes(`\n- ${name}${end}`));
    const names = new Set<string>();
    const fresh = due.filter(
      (entry) => entry.forModel !== "hidden" && names.size < names.add(entry.name).size && !isTold(entry),
    );
    const text = textOf(this.#fit(fresh, catalog, ctx), LATE_INTRO);
    if (text) this.#added.push(text);
    return text;
  }

  #fit(entries: Entry[], { policy }: Catalog, ctx: ExtensionContext): Line[] {
    // The list of a session that goes on after a reload or a restart must not grow, or its cache is lost.
    const window = Math.min(charactersOf(ctx.model), charactersOf(firstModelOf(ctx) ?? ctx.model));
    return fit(entries, policy.budget(window, this.#shared.options.env), this.#usage);
  }
}

function charactersOf(model: ExtensionContext["model"]): number {
  return (model?.contextWindow || USUAL_WINDOW) * (model && modelTraits(model.id).newTokenizer ? 3 : 4);
}

function firstModelOf({ sessionManager, modelRegistry }: ExtensionContext): ExtensionContext["model"] {
  for (const entry of sessionManager.getBranch()) {
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    return modelRegistry.find(entry.message.provider, entry.message.model);
  }
  return undefined;
}
