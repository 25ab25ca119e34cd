import type { Entry, PromptOmission } from "./find-prompts.ts";
import { byName, hyphenated } from "./prompt-reader.ts";

/**
 * Gives each name to one entry. A name that comes from a file or folder outranks every name in a frontmatter. A skill
 * with `paths` yields to one without.
 */
export function settleNames(all: Entry[], omissions: PromptOmission[]): Entry[] {
  const lose = (entry: Entry, lost: string, reason: string): void =>
    void omissions.push({ kind: kindOf(entry), path: entry.path, lost, reason, expected: true });
  const files = new Set<string>();
  const distinct = all.filter(({ realPath }) => files.size < files.add(realPath).size);
  const owners = new Map<string, Entry>();
  const offered = new Set<string>();
  const winners: Entry[] = [];
  for (const entry of [...distinct.filter(({ paths }) => !paths), ...distinct.filter(({ paths }) => paths)]) {
    const { name } = entry;
    const owner = owners.get(name);
    const isOffered = entry.forModel !== "hidden" && offered.size < offered.add(name).size;
    if (!owner) owners.set(name, entry);
    else
      lose(
        entry,
        name,
        `a ${owner.kind.slice(0, -1)} of that name comes first${isOffered ? ", except for the model" : ""}`,
      );
    // The model gets the first of a name that it may choose.
    if (!owner || isOffered) winners.push(owner ? { ...entry, forUser: false } : entry);
  }
  const taken = new Set([...owners].flatMap(([name, { paths }]) => (paths ? [] : name)));
  const isCommand = ({ kind, source }: Entry): boolean => kind === "commands" && source !== "plugin";
  const commands = winners.filter(isCommand).sort((a, b) => byName(a.name, b.name));
  // Commands keep their place among the rest, and are sorted among themselves whoever has them.
  return winners
    .map((entry) => (isCommand(entry) ? (commands.shift() ?? entry) : entry))
    .map((entry) => {
      const { name, title } = entry;
      if (!title || title === name) return { ...entry, title: undefined };
      if (taken.size < taken.add(title).size) return entry;
      lose(entry, title, `another has the name in its frontmatter, so it is /${shownName({ name })}`);
      return { ...entry, title: undefined };
    });
}

/** The entry that `/name` starts. */
export function entryNamed(entries: Entry[], name: string): Entry | undefined {
  return (
    entries.find((entry) => entry.name === name && !entry.paths) ??
    entries.find(({ title }) => title === name) ??
    entries.find((entry) => entry.name === name) ??
    entries.find(({ aliases }) => aliases.includes(name))
  );
}

/** The name that the user sees and types. */
export function shownName({ name, title }: Pick<Entry, "name" | "title">): string {
  return title ?? hyphenated(name);
}

/** The key of the config that brings it. */
export function kindOf({ kind, source }: Entry): PromptOmission["kind"] {
  return source === "plugin" ? "plugins" : kind;
}
