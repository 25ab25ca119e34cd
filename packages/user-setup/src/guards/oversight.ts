import { join } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type Outcome, refused } from "../approvals.ts";
import type { CarryOverCheck } from "../carry-over/report.ts";
import { fieldsOf } from "../files/json.ts";
import { printable } from "../files/text.ts";
import type { FoundPlugins } from "../plugins/types.ts";
import { type ClaudeSettings, type SettingsFile, unreadable } from "../settings/claude-settings.ts";
import { rulesIn } from "../settings/permission-rules.ts";
import { afterStart, type GuardOptions } from "../setup.ts";
import type { Verdict } from "../verdict.ts";
import { News } from "./news.ts";
import { pluginNotices, pluginRows } from "./plugin-report.ts";

const WORDS = { permissions: "deny or ask rules", hooks: "hooks" };
const AND = new Intl.ListFormat("en-GB");

type Kind = keyof typeof WORDS;
type Key = Kind | "plugins";

/** Guards in one file or plugin that are not turned on. */
interface Unused {
  kind: Kind;
  file: Pick<SettingsFile, "name" | "path">;
  /** The keys of `carryOver` that they need and that are off. */
  keys: Key[];
}

interface Sources {
  settingsOf(ctx: ExtensionContext): ClaudeSettings;
  pluginsOf(ctx: ExtensionContext): FoundPlugins;
}

/** Sees to it that no guard is lost in silence, because it is turned off or its file cannot be read. */
export class Oversight {
  readonly #sources: Sources;
  readonly #options: GuardOptions;
  #seen: readonly SettingsFile[] | undefined;
  readonly #news: News;

  constructor(pi: ExtensionAPI, sources: Sources, options: GuardOptions) {
    this.#sources = sources;
    this.#news = new News(options);
    this.#options = options;
    // At the start, the user can still act on a warning before any tool runs.
    pi.on("session_start", (_event, ctx) => afterStart(options.signal, async () => this.#warn(ctx)));
    pi.on("before_agent_start", (_event, ctx) => this.#tellOfPlugins(ctx));
  }

  /** With guards on, a file that cannot be read may hold one against any call. */
  beforeTool(ctx: ExtensionContext): Verdict | undefined {
    const file = this.#warn(ctx).find(({ problem }) => problem);
    return file && this.#isOn ? { type: "ask", reason: unreadable(file) } : undefined;
  }

  hooksAreOff(): Outcome {
    return refused(`Claude Code's hooks do not run in pi. ${this.#howToTurnOn(["hooks"])}`);
  }

  pluginsAreOff(): Outcome {
    return refused(`Claude Code's plugins are not used in pi. ${this.#howToTurnOn(["plugins"])}`);
  }

  checkPlugins(ctx: ExtensionContext): CarryOverCheck[] {
    return this.#options.settings().plugins ? pluginRows(this.#sources.pluginsOf(ctx)) : [];
  }

  check(ctx: ExtensionContext): CarryOverCheck[] {
    const files = this.#sources.settingsOf(ctx).files();
    const name = "Guards";
    const unused = this.#unusedIn(files, ctx);
    const rows = files
      .filter(({ problem }) => problem)
      .map((file): CarryOverCheck => ({ result: this.#isOn ? "fix" : "note", name, detail: unreadable(file) }));
    if (unused.length > 0) {
      const remedy = `Run /claude setup, or add this to claude.json: ${lineThatTurnsOn(keysOf(unused))}`;
      rows.push({ result: "note", name, detail: describe(unused), remedy });
    }
    if (lastOf(files, ({ sandbox }) => fieldsOf(sandbox).enabled) === true) {
      const detail = "Claude Code's sandbox does not hold pi's tools.";
      rows.push({ result: "note", name, detail, remedy: "For a boundary, run pi in a container." });
    }
    if (rows.length > 0 || this.#isOn) return rows;
    return [{ result: "ok", name, detail: "Claude Code has no rules or hooks here that pi leaves out." }];
  }

  get #isOn(): boolean {
    const { permissions, hooks } = this.#options.settings();
    return permissions || hooks;
  }

  #unusedIn(files: readonly SettingsFile[], ctx: ExtensionContext): Unused[] {
    // The rules for MCP tools always hold.
    const rules = rulesIn(files).filter(({ tool }) => !tool.startsWith("mcp__"));
    const hooksRun = lastOf(files, ({ disableAllHooks }) => disableAllHooks) !== true;
    const has: Record<Kind, (file: SettingsFile) => boolean> = {
      permissions: (file) => rules.some((rule) => rule.file === file),
      hooks: ({ fields, scope }) =>
        (hooksRun || scope === "managed") && Object.values(fieldsOf(fields.hooks)).flat().length > 0,
    };
    const isOff = (key: Key): boolean => !this.#options.settings()[key];
    const inFiles = (Object.keys(WORDS) as Kind[])
      .filter(isOff)
      .flatMap((kind) => files.filter(has[kind]).map((file) => ({ kind, file, keys: [kind] })));
    const keys = (["hooks", "plugins"] as const).filter(isOff);
    const inPlugins = (keys.length > 0 ? this.#sources.pluginsOf(ctx).plugins : [])
      .filter(({ hooks, isManaged }) => hooks.length > 0 && (hooksRun || isManaged))
      .map(({ id }): Unused => ({ kind: "hooks", file: { name: `the plugin ${printable(id)}`, path: id }, keys }));
    return [...inFiles, ...inPlugins];
  }

  #tellOfPlugins(ctx: ExtensionContext): void {
    if (!this.#options.settings().plugins) return;
    for (const text of pluginNotices(this.#sources.pluginsOf(ctx), this.#news, ctx))
      this.#options.notify(text, "warning");
  }

  /** Returns the files as they are now. */
  #warn(ctx: ExtensionContext): readonly SettingsFile[] {
    const files = this.#sources.settingsOf(ctx).files();
    if (files === this.#seen) return files;
    this.#seen = files;
    this.#tellOfPlugins(ctx);
    const { notify } = this.#options;
    const unused = this.#unusedIn(files, ctx);
    if (unused.filter(({ kind, file }) => this.#news.forGood(`${kind} ${file.path}`, ctx)).length > 0) {
      const again = "This is said only once. /claude doctor shows it again.";
      notify(`${describe(unused)} ${this.#howToTurnOn(keysOf(unused))}\n${again}`, "warning");
    }
    // With guards on, each call says it.
    for (const file of files.filter(({ problem }) => problem && !this.#isOn)) {
      if (this.#news.forGood(`unreadable ${file.path}`, ctx)) notify(unreadable(file), "warning");
    }
    return files;
  }

  #howToTurnOn(keys: Key[]): string {
    const config = join(this.#options.agentDir, "claude.json");
    return `To turn them on, run /claude setup, or add this to ${config} and run /reload:\n  ${lineThatTurnsOn(keys)}`;
  }
}

function lineThatTurnsOn(keys: Key[]): string {
  return `"carryOver": { ${keys.map((key) => `"${key}": true`).join(", ")} }`;
}

function keysOf(unused: Unused[]): Key[] {
  return [...new Set(unused.flatMap(({ keys }) => keys))];
}

function describe(unused: Unused[]): string {
  const what = AND.format(new Set(unused.map(({ kind }) => WORDS[kind])));
  const where = AND.format(new Set(unused.map(({ file }) => file.name)));
  return `Claude Code has ${what} in ${where}. They are off in pi, so pi's tools can do what they forbid.`;
}

/** The value from the file that outranks the others. */
function lastOf(files: readonly SettingsFile[], pick: (fields: SettingsFile["fields"]) => unknown): unknown {
  return files.map(({ fields }) => pick(fields)).findLast((value) => value !== undefined);
}
