import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type {
  BeforeAgentStartEvent,
  ExtensionAPI,
  ExtensionContext,
  InputEvent,
  InputEventResult,
  ToolResultEvent,
} from "@mariozechner/pi-coding-agent";
import { counted } from "../../files/text.ts";
import { addSection, withSection } from "../../pi-versions.ts";
import { afterStart } from "../../setup.ts";
import { leaveUnsent } from "../../unsent-prompt.ts";
import { fileOf } from "../instructions/deliver.ts";
import { STORE } from "../offer.ts";
import type { Part, Shared, Survey } from "../part.ts";
import { type CarryOverCheck, label, listed } from "../report.ts";
import type { Kind } from "../settings.ts";
import { Catalog, type PiCommand } from "./catalog.ts";
import type { Entry } from "./entry.ts";
import { Expander } from "./expander.ts";
import { INTRO, type Line, textOf } from "./listing.ts";
import { Menu, type Resources } from "./menu.ts";
import { ModelList } from "./model-list.ts";
import { kindOf } from "./names.ts";
import { KINDS, overBudget, rowsOf } from "./rows.ts";

const SECTION = "claude_skills";

/** The skills and commands of one pi session. Their files are read once, so the list stays the same until `/reload`. */
export class Prompts implements Part {
  readonly #pi: ExtensionAPI;
  readonly #shared: Shared;
  readonly #store: string;
  readonly #expander: Expander;
  readonly #list: ModelList;
  #pis: PiCommand[] | undefined;
  #catalog: Catalog | undefined;
  #menu: Menu | undefined;

  constructor(pi: ExtensionAPI, shared: Shared) {
    this.#pi = pi;
    this.#shared = shared;
    this.#store = join(shared.options.agentDir, STORE);
    this.#expander = new Expander(pi, shared);
    this.#list = new ModelList(shared);
  }

  async discover(ctx: ExtensionContext): Promise<Resources> {
    const { options, notices, place, isOn } = this.#shared;
    if (!KINDS.some(isOn)) return { skillPaths: [], promptPaths: [] };
    const catalog = this.#open(ctx);
    afterStart(options.signal, async () => notices.omitted("skills and commands", catalog.omissions));
    this.#menu ??= new Menu(this.#pi, catalog);
    return this.#menu.show(ctx, place.cwd, this.#store);
  }

  async expand({ text, source }: InputEvent, ctx: ExtensionContext): Promise<InputEventResult | undefined> {
    // As with pi's own templates, what an extension sends is plain text.
    if (source === "extension" && !this.#menu?.takeRelayed(text)) return undefined;
    const [, name, typed = ""] = /^\/(\S+)\s*([\s\S]*)$/.exec(text) ?? [];
    const entry = name ? (this.#open(ctx).named(name) ?? this.#menu?.listedAs(name)) : undefined;
    if (!name || !entry) return undefined;
    if (!entry.forUser) {
      const why = entry.isOff ? "is turned off by skillOverrides in Claude Code's settings" : "is for the model only";
      this.#shared.options.notify(`/${name} ${why}, so nothing was sent.`);
      return leaveUnsent(this.#pi, ctx, this.#shared.options.host);
    }
    this.#tellLosers(name.replace(/^skill:/, ""), entry, this.#open(ctx));
    return this.#expander.typed(entry, typed, ctx);
  }

  async addToPrompt(
    event: BeforeAgentStartEvent,
    ctx: ExtensionContext,
  ): Promise<{ systemPrompt: string } | undefined> {
    await this.#list.prepare(this.#open(ctx), ctx);
    const lines = this.#list.settle(this.#open(ctx), ctx);
    this.#tellBudget(lines);
    const section = this.#sectionOf(lines);
    return section ? addSection(event, section, SECTION) : undefined;
  }

  async completePrompt(prompt: string, ctx: ExtensionContext): Promise<string> {
    await this.#list.prepare(this.#open(ctx), ctx);
    return withSection(prompt, this.withoutPrompt(ctx), SECTION);
  }

  withoutPrompt(ctx: ExtensionContext): string {
    return this.#sectionOf(this.#list.lines(this.#open(ctx), ctx));
  }

  async addToResult(
    event: ToolResultEvent,
    ctx: ExtensionContext,
  ): Promise<Pick<ToolResultEvent, "content"> | undefined> {
    const { options, place, notices, isOn } = this.#shared;
    const [catalog, file] = [this.#open(ctx), fileOf(event, place)];
    if (file && isOn("skills")) catalog.late.visit(file, () => options.trustsProject(ctx));
    notices.omitted("skills and commands", catalog.omissions);
    const entry = file && event.toolName === "read" ? catalog.at(file) : undefined;
    const chosen = entry && (await this.#expander.chosen(entry, event, ctx));
    const text = this.#list.lateText(catalog, event, ctx);
    return text ? { ...chosen, content: [...(chosen ?? event).content, { type: "text", text }] } : chosen;
  }

  startTurn(): void {
    this.#list.startTurn();
  }

  /** Lets `check` and `survey` show the very list that a prompt would get. */
  prepareReport(): Promise<void> {
    return this.#list.readUsage();
  }

  check(ctx: ExtensionContext): CarryOverCheck[] {
    const catalog = this.#open(ctx);
    return rowsOf(catalog, this.#list.lines(catalog, ctx), this.#shared);
  }

  /** One that is off is measured as if it alone were turned on, and the project trusted. */
  survey(kinds: Kind[], ctx: ExtensionContext): Survey[] {
    const { isOn } = this.#shared;
    return KINDS.filter((kind) => kinds.includes(kind)).flatMap((kind) => {
      const catalog = isOn(kind) ? this.#open(ctx) : this.#read(ctx, (each) => each === kind || isOn(each), true);
      const lines = isOn(kind) ? this.#list.lines(catalog, ctx) : this.#list.preview(catalog, ctx);
      const own = lines.filter(({ entry }) => kindOf(entry) === kind);
      const count = catalog.entries.filter(
        (entry) => kindOf(entry) === kind && !entry.isOff && !entry.isShadowed,
      ).length;
      const found =
        kind === "plugins"
          ? counted(count, "skill or command", "skills and commands")
          : counted(count, kind.slice(0, -1));
      return count > 0 ? { kind, found, text: textOf(own, own[0] === lines[0] ? INTRO : "") } : [];
    });
  }

  #open(ctx: ExtensionContext): Catalog {
    this.#catalog ??= this.#read(ctx, this.#shared.isOn);
    return this.#catalog;
  }

  /** A plugin is turned on as a whole, so its skills and commands need no second key. */
  #read(ctx: ExtensionContext, isOn: Shared["isOn"], asTrusted = false): Catalog {
    const { options, place, isFlaggedOff } = this.#shared;
    this.#pis ??= this.#pi.getCommands();
    const kinds = (["skills", "commands"] as const).filter(isOn);
    const plugins = (isOn("plugins") ? this.#shared.plugins(ctx).plugins : []).map((plugin) => ({
      ...plugin,
      skills: isFlaggedOff("skills") ? [] : plugin.skills,
      commands: isFlaggedOff("commands") ? [] : plugin.commands,
    }));
    const trusted = asTrusted || (kinds.length > 0 && options.trustsProject(ctx));
    return new Catalog(place, { kinds, trusted, plugins }, this.#pis, this.#store);
  }

  /** As with pi's own skills, a model that can read no file is told of none. */
  #sectionOf(lines: Line[]): string {
    return this.#pi.getActiveTools().some((tool) => tool === "read" || tool === "bash") ? textOf(lines) : "";
  }

  #tellLosers(name: string, winner: Entry, { omissions }: Catalog): void {
    const { place, notices } = this.#shared;
    const losers = omissions.filter(({ lost }) => lost === name).map(({ path }) => label(path, place));
    if (losers.length > 0) notices.once(`/${name} runs ${label(winner.path, place)}, and not ${listed(losers)}.`);
  }

  /** Once for good, or once in each session where that cannot be recorded. */
  #tellBudget(lines: Line[]): void {
    const [told, marker] = [overBudget(lines), join(this.#store, "told-of-budget")];
    if (!told || existsSync(marker)) return;
    this.#shared.notices.once(`${told.detail} ${told.remedy} This is said only once. /claude doctor shows it again.`);
    try {
      mkdirSync(this.#store, { recursive: true, mode: 0o700 });
      writeFileSync(marker, "");
    } catch {
      // It is said again in the next session.
    }
  }
}
