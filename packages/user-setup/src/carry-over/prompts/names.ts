import type { Entry, PromptOmission } from "./entry.ts";
import { byName, hyphenated } from "./prompt-reader.ts";

/**
 * Gives each name to one entry. A name that comes from a file or folder outranks every name in a frontmatter. A skill
 * with `paths` yields to one without. Among those with `paths`, the first that a file fits will have the name.
 */
export function settleNames(all: Entry[], omissions: PromptOmission[]): Entry[] {
  const lose = (entry: Entry, lost: string, reason: string): void =>
    void omissions.push({ kind: kindOf(entry), path: entry.path, lost, reason, expected: true });
  const files = new Set<string>();
  const distinct = all.filter(({ realPath }) => files.size < files.add(realPath).size);
  const owners = new Map<string, Entry>();
  const offered = new Set<string>();
  const kept: Entry[] = [];
  for (const entry of [...distinct.filter(({ paths }) => !paths), ...distinct.filter(({ paths }) => paths)]) {
    const { name, paths, forModel } = entry;
    const short = paths && kept.find(({ source, aliases }) => source === "plugin" && aliases.includes(name));
    const owner = owners.get(name) ?? short;
    // The model gets the first of a name that it may choose.
    const isOffered = forModel !== "hidden" && !offered.has(name) && !short;
    if (isOffered && !paths) offered.add(name);
    if (!owner && !paths) owners.set(name, entry);
    kept.push(owner ? { ...entry, isShadowed: true, forModel: isOffered ? forModel : "hidden" } : entry);
    const but = isOffered ? ", except for the model" : "";
    if (owner) lose(entry, name, `a ${owner.kind.slice(0, -1)} of that name comes first${but}`);
  }
  const taken = new Set(owners.keys());
  const isCommand = ({ kind, source }: Entry): boolean => kind === "commands" && source !== "plugin";
  const commands = kept.filter(isCommand).sort((a, b) => byName(a.name, b.name));
  // Commands keep their place among the rest, and are sorted among themselves whoever has them.
  return kept
    .map((entry) => (isCommand(entry) ? (commands.shift() ?? entry) : entry))
    .map((entry) => {
      const { name, title } = entry;
      if (!title || title === name) return { ...entry, title: undefined };
      if (taken.size < taken.add(title).size) return entry;
      if (!entry.isShadowed)
        lose(entry, title, `another has the name in its frontmatter, so it is /${hyphenated(name)}`);
      return { ...entry, title: undefined };
    });
}

/** The entry that `/name` starts. A plugin's short name yields to all but a skill with `paths`. */
export function entryNamed(entries: Entry[], name: string): Entry | undefined {
  const own = entries.find((entry) => entry.name === name) ?? entries.find(({ title }) => title === name);
  const other = entries.find(({ aliases }) => aliases.includes(name));
  return !own || (own.paths && other?.source === "plugin") ? other : own;
}

/** The name that the user sees and types. */
export function shownName({ name, title }: Entry): string {
  return title ?? hyphenated(name);
}

/** The key of the config that brings it. */
export function kindOf({ kind, source }: Entry): PromptOmission["kind"] {
  return source === "plugin" ? "plugins" : kind;
}
