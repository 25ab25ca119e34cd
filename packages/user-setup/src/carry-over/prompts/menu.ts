import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Catalog } from "./catalog.ts";
import { copyForPi, hintOf, nameInPi } from "./copy-for-pi.ts";
import type { Entry } from "./entry.ts";
import { kindOf, shownName } from "./names.ts";

/** pi's time to load files grows with the square of their number: 500 take it about a second. */
const MAX_FILES = 50;

type Completer = Parameters<Parameters<ExtensionContext["ui"]["addAutocompleteProvider"]>[0]>[0];

export interface Resources {
  skillPaths: string[];
  promptPaths: string[];
}

/**
 * Shows the user what can be typed after a slash. A few go to pi as files, like its own. Of a larger collection pi's
 * terminal gets completions, and a program that drives pi gets commands.
 */
export class Menu {
  readonly #pi: ExtensionAPI;
  readonly #catalog: Catalog;
  /** By the name under which pi lists each. */
  readonly #inPi = new Map<string, Entry>();
  readonly #relayed: string[] = [];

  constructor(pi: ExtensionAPI, catalog: Catalog) {
    this.#pi = pi;
    this.#catalog = catalog;
  }

  show(ctx: ExtensionContext, cwd: string, store: string): Resources {
    const entries = this.#catalog.forUser;
    const resources: Resources = { skillPaths: [], promptPaths: [] };
    let isTerminal = false;
    // Only pi's terminal calls this function, and it does so at once.
    ctx.ui.addAutocompleteProvider((base) => {
      isTerminal = true;
      return this.#completing(base);
    });
    for (const entry of entries) {
      if (entries.length <= MAX_FILES) this.#addFile(entry, resources, cwd, store);
      else if (ctx.hasUI && !isTerminal) this.#addCommand(entry);
    }
    return resources;
  }

  /** On Windows pi lists `git:fix` as `git-fix`, after its file. */
  listedAs(name: string): Entry | undefined {
    return this.#inPi.get(name);
  }

  /** Whether this input is one that a command of ours has passed on. Each counts once. */
  takeRelayed(text: string): boolean {
    const at = this.#relayed.indexOf(text);
    return at >= 0 && this.#relayed.splice(at, 1).length > 0;
  }

  #addFile(entry: Entry, resources: Resources, cwd: string, store: string): void {
    const name = nameInPi(entry);
    const isTemplate = name === shownName(entry);
    try {
      resources[isTemplate ? "promptPaths" : "skillPaths"].push(copyForPi(entry, cwd, store));
      this.#inPi.set(isTemplate && process.platform === "win32" ? name.replaceAll(":", "-") : name, entry);
    } catch (error) {
      const reason = `pi may not list it, since its copy cannot be written (${(error as NodeJS.ErrnoException).code})`;
      this.#catalog.omissions.push({ kind: kindOf(entry), path: entry.path, reason });
    }
  }

  /** pi runs an extension's command in place of its `input` event, so this one sends the text round again. */
  #addCommand(entry: Entry): void {
    const name = nameInPi(entry);
    // An extension's command with such a name is how an MCP client is recognised.
    if (/^mcp(?:-|$)/.test(name)) return;
    this.#pi.registerCommand(name, {
      description: entry.description,
      handler: async (typed) => {
        const text = `/${name} ${typed}`.trim();
        this.#relayed.push(text);
        this.#pi.sendUserMessage(text, { deliverAs: "steer" });
      },
    });
  }

  /** Adds those that pi does not list itself, a subfolder's among them. */
  #completing(base: Completer): Completer {
    return {
      applyCompletion: (...args) => base.applyCompletion(...args),
      shouldTriggerFileCompletion: (...args) => base.shouldTriggerFileCompletion?.(...args) ?? true,
      getSuggestions: async (lines, line, column, options) => {
        const pis = await base.getSuggestions(lines, line, column, options);
        const prefix = lines[line]?.slice(0, column) ?? "";
        if (line > 0 || options.force || !/^\/\S*$/.test(prefix)) return pis;
        const typed = prefix.slice(1).toLowerCase();
        const listed = new Set(this.#inPi.values());
        const ours = this.#catalog.forUser
          .filter((entry) => !listed.has(entry))
          .filter((entry) => `${nameInPi(entry)} ${entry.name}`.toLowerCase().includes(typed))
          .map((entry) => {
            const description = [hintOf(entry), entry.description].filter(Boolean).join(" — ");
            return { value: nameInPi(entry), label: nameInPi(entry), description, entry };
          });
        if (ours.length === 0) return pis;
        // Enter takes the first, so a name that is typed in full leads.
        const meant = this.#catalog.named(prefix.slice(1));
        const rank = ({ value, entry }: { value: string; entry?: Entry }): number => {
          if (value === typed || (entry && entry === meant)) return 0;
          return value.startsWith(typed) || value.startsWith(`skill:${typed}`) ? 1 : 2;
        };
        const items = [...(pis?.prefix === prefix ? pis.items : []), ...ours];
        return { prefix, items: items.sort((a, b) => rank(a) - rank(b)) };
      },
    };
  }
}
