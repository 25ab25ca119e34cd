import { existsSync } from "node:fs";
import { basename } from "node:path";
import { fieldsOf } from "../files/json.ts";
import { printable } from "../files/text.ts";
import type { SettingsFile } from "../settings/claude-settings.ts";
import { INLINE, SKILLS_FOLDER, whyForbidden, whyReserved } from "./policy.ts";
import { type Contents, readPlugin } from "./read-plugin.ts";
import type { Store } from "./store.ts";
import type { LeftOut } from "./types.ts";

/** Claude Code's own plugins, and those of a claude.ai account, have no files that we read. */
const ELSEWHERE = /@(builtin|synced)$/;

/** The plugins that could be on. Each is read once, and only if somebody asks for it. */
export class Candidates {
  readonly #store: Store;
  readonly #read = new Map<string, Contents | LeftOut>();
  readonly #loose = new Map<string, { isProjects: boolean }>();

  constructor(store: Store, files: readonly SettingsFile[], cwd: string) {
    this.#store = store;
    for (const { origin, root, isProjects } of store.loose()) {
      const reach = isProjects ? cwd : true;
      const read = existsSync(root) ? readPlugin({ id: `@${origin}`, root, reach }) : "Its folder is missing.";
      const id = `${typeof read === "string" ? basename(root) : read.name}@${origin}`;
      if (this.#loose.has(id)) continue;
      this.#loose.set(id, { isProjects });
      const reason = whyForbidden({ source: origin }, files) ?? whyReserved(id, files);
      this.#read.set(id, reason ? { id, type: "off", reason } : outcomeOf(id, read));
    }
  }

  /** What a file's `enabledPlugins` says. */
  choicesIn({ fields }: SettingsFile): [id: string, isOn: boolean][] {
    return Object.entries(fieldsOf(fields.enabledPlugins))
      .filter(([id]) => !ELSEWHERE.test(id) && (!isLoose(id) || this.#loose.has(id)))
      .map(([id, value]) => [id, value === true]);
  }

  /** What those without a marketplace say of themselves. */
  defaults(): [id: string, isOn: boolean][] {
    return this.looseIds().map((id) => [id, this.contentsOf(id)?.manifest.defaultEnabled !== false]);
  }

  looseIds(): string[] {
    return [...this.#loose.keys()];
  }

  /** Whether it is in the project's skills folder. */
  isProjects(id: string): boolean {
    return this.#loose.get(id)?.isProjects === true;
  }

  contentsOf(id: string): Contents | undefined {
    const read = this.#get(id);
    return "reason" in read ? undefined : read;
  }

  withDependencies(ids: string[]): Set<string> {
    const all = new Set(ids);
    for (const id of all) for (const needed of dependenciesOf(this.contentsOf(id))) all.add(needed);
    return all;
  }

  /** Which of `ids` Claude Code loads, in its order. `mentioned` also has those that the settings turn off. */
  load(ids: string[], mentioned: string[]): { loaded: Contents[]; leftOut: LeftOut[] } {
    const all = ids.toSorted((a, b) => rankOf(a) - rankOf(b)).map((id) => this.#get(id));
    const leftOut = all.filter((read) => "reason" in read);
    const loaded = new Set(all.flatMap((read) => ("reason" in read ? [] : read)));
    function drop(plugin: Contents, type: LeftOut["type"], reason: string): void {
      loaded.delete(plugin);
      leftOut.push({ id: plugin.id, type, reason });
    }
    for (const plugin of loaded) {
      // Two marketplaces may share a name. One of their plugins keeps its name even while it is off.
      const rivals = mentioned.filter((id) => rankOf(id) < rankOf(plugin.id) && (!isLoose(id) || ids.includes(id)));
      const winner = rivals.find((id) => this.contentsOf(id)?.name === plugin.name);
      if (winner) drop(plugin, "off", `Its name is taken by ${printable(winner)}.`);
    }
    for (let size = -1; size !== loaded.size; ) {
      size = loaded.size;
      for (const plugin of loaded) {
        const missing = dependenciesOf(plugin).find((needed) => ![...loaded].some((other) => meets(other.id, needed)));
        if (missing) drop(plugin, "fault", `It needs ${printable(missing)}, which is not on.`);
      }
    }
    return { loaded: [...loaded], leftOut };
  }

  #get(id: string): Contents | LeftOut {
    let read = this.#read.get(id);
    if (!read) {
      const place = this.#store.locate(id);
      read = "reason" in place ? { id, ...place } : outcomeOf(id, readPlugin(place));
      this.#read.set(id, read);
    }
    return read;
  }
}

/** Of two with one name, the lower wins. */
function rankOf(id: string): number {
  return id.endsWith(`@${INLINE}`) ? 0 : id.endsWith(`@${SKILLS_FOLDER}`) ? 2 : 1;
}

function isLoose(id: string): boolean {
  return id.endsWith(`@${SKILLS_FOLDER}`) || id.endsWith(`@${INLINE}`);
}

function outcomeOf(id: string, read: Contents | string): Contents | LeftOut {
  return typeof read === "string" ? { id, type: "fault", reason: read } : { ...read, id };
}

/** A bare name is of the plugin's own marketplace. Without a marketplace, it stays bare. */
function dependenciesOf(plugin: Contents | undefined): string[] {
  if (!plugin) return [];
  const own = isLoose(plugin.id) ? undefined : plugin.id.split("@")[1];
  return [plugin.manifest.dependencies ?? []].flat().flatMap((each) => {
    const [first, second] = typeof each === "string" ? each.replace(/@\^[^@]*$/, "").split("@") : [];
    const { name = first, marketplace = second ?? own } = fieldsOf(each);
    return typeof name === "string" ? [name, marketplace].filter((part) => typeof part === "string").join("@") : [];
  });
}

export function meets(id: string, needed: string): boolean {
  return id === needed || id.startsWith(`${needed}@`) || id === needed.replace(/@.*/, `@${INLINE}`);
}
