import { fieldsOf } from "../../files/json.ts";
import type { SettingsFile } from "../../settings/claude-settings.ts";
import { fitsPattern, type Rule, rulesIn } from "../../settings/permission-rules.ts";
import type { Env } from "../../setup.ts";
import type { Omission } from "../settings.ts";
import type { Entry, Prompt, PromptOmission } from "./entry.ts";
import { kindOf } from "./names.ts";

/** From the least strict to the most. */
const OVERRIDES: unknown[] = ["on", "name-only", "user-invocable-only", "off"];
const SHARE_OF_WINDOW = 0.01;
const MAX_DESCRIPTION = 1536;

/** In characters. */
export interface Budget {
  total: number;
  each: number;
}

/** What Claude Code's settings, the organisation's among them, say about skills and commands. */
export class Policy {
  readonly mistakes: Omission[] = [];
  readonly #files: readonly SettingsFile[];
  readonly #overrides = new Map<string, unknown>();
  readonly #denied: Rule[];
  readonly #lock: Omit<Omission, "path"> | undefined;

  /** A project that is not trusted can make an override stricter, but cannot undo the user's. */
  constructor(files: readonly SettingsFile[], trusted = true) {
    this.#files = files;
    for (const { path, scope, fields, problem } of files) {
      const mistake = (reason: string): void => void this.mistakes.push({ path, reason });
      if (problem) mistake(`what it turns off stays on, since it cannot be read (${problem})`);
      const mayLoosen = trusted || scope === "user" || scope === "managed";
      for (const [name, value] of Object.entries(fieldsOf(fields.skillOverrides))) {
        const rank = OVERRIDES.indexOf(value);
        if (rank < 0) mistake(`a value in its skillOverrides is none of ${OVERRIDES.join(", ")}`);
        else if (mayLoosen || rank > OVERRIDES.indexOf(this.#overrides.get(name))) this.#overrides.set(name, value);
      }
    }
    this.#denied = rulesIn(files).filter(({ type, tool }) => type === "deny" && tool === "Skill");
    this.#lock = lockIn(files.filter(({ scope }) => scope === "managed"));
  }

  /** Why the organisation keeps these out. Its lock spares only plugins and its own skills. */
  refusalOf(kind: Prompt["kind"], source: Prompt["source"]): Omit<Omission, "path"> | undefined {
    return source === "managed" && kind === "skills" ? undefined : this.#lock;
  }

  /** An override goes by the name of the file or folder, and reaches no plugin. */
  applyTo(entry: Entry, omissions: PromptOmission[], ownName = entry.name): Entry {
    const override =
      entry.source === "plugin" ? "on" : (this.#overrides.get(entry.name) ?? this.#overrides.get(ownName));
    if (override === "off") {
      omissions.push({
        kind: kindOf(entry),
        path: entry.path,
        reason: "it is turned off in Claude Code",
        expected: true,
      });
      return { ...entry, isOff: true, forUser: false, forModel: "hidden" };
    }
    if (override === "user-invocable-only" || this.#isDenied(entry)) return { ...entry, forModel: "hidden" };
    return override === "name-only" && entry.forModel === "described" ? { ...entry, forModel: "named" } : entry;
  }

  /** `window` is the model's, in characters. */
  budget(window: number, env: Env): Budget {
    const last = (key: string, max = Number.POSITIVE_INFINITY): number | undefined =>
      this.#files
        .map(({ fields }) => fields[key])
        .findLast((value): value is number => typeof value === "number" && value > 0 && value <= max);
    const fixed = [env, ...this.#files.map(({ fields }) => fieldsOf(fields.env))]
      .map((variables) => Number(variables.SLASH_COMMAND_TOOL_CHAR_BUDGET))
      .findLast((value) => value > 0);
    return {
      total: fixed ?? Math.floor(window * (last("skillListingBudgetFraction", 1) ?? SHARE_OF_WINDOW)),
      each: last("skillListingMaxDescChars") ?? MAX_DESCRIPTION,
    };
  }

  /** pi has no Skill tool for a rule such as `Skill(deploy *)` to stop, so the model is not told of the skill. */
  #isDenied({ name, title, aliases }: Entry): boolean {
    return this.#denied.some(({ content = "*" }) => {
      const pattern = content
        .trim()
        .replace(/^\//, "")
        .replace(/[ :]\*$/, "*");
      return [name, title ?? name, ...aliases].some((each) => fitsPattern(pattern, each));
    });
  }
}

function lockIn(managed: SettingsFile[]): Omit<Omission, "path"> | undefined {
  const broken = managed.find(({ problem }) => problem);
  if (broken) return { reason: `${broken.name} cannot be read, and may forbid it` };
  const values = managed.map(({ fields }) => fields.strictPluginOnlyCustomization ?? false);
  // Claude Code takes a value that it does not know for a lock.
  const isLocked = values.some((value) => (Array.isArray(value) ? value.includes("skills") : value !== false));
  return isLocked ? { reason: "your organisation allows only its own skills and those of plugins" } : undefined;
}
