import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { CommandSource, Plugin } from "../../plugins/types.ts";
import type { Entry } from "./entry.ts";
import { byName, type Folder, type PromptReader } from "./prompt-reader.ts";

/** The commands of all plugins, and then their skills. */
export function pluginPrompts(plugins: Plugin[], reader: PromptReader): Entry[] {
  const of = (read: (plugin: Plugin) => (Entry | undefined)[]): Entry[] =>
    plugins.flatMap((plugin) => read(plugin).flatMap((entry) => (entry ? qualified(entry, plugin) : [])));
  return [
    ...of((plugin) => plugin.commands.flatMap((source) => commandsOf(source, plugin, reader))),
    ...of(({ skills, root }) =>
      skills.flatMap((path) => {
        const folder: Folder = { path, source: "plugin", within: root };
        if (existsSync(join(path, "SKILL.md"))) return [reader.skillAt(folder)];
        return reader.skillsIn(folder).sort((a, b) => byName(ownName(a), ownName(b)));
      }),
    ),
  ];
}

function commandsOf(command: CommandSource, { root }: Plugin, reader: PromptReader): (Entry | undefined)[] {
  const at: Folder = { path: "path" in command ? command.path : root, source: "plugin" };
  if (command.type === "path") {
    if (!at.path.endsWith(".md")) return reader.commandsIn(at);
    return [reader.file("commands", basename(at.path, ".md"), at)];
  }
  const { description, argumentHint, model, allowedTools } = command.fields;
  const fields = { description, "argument-hint": argumentHint, model, "allowed-tools": allowedTools };
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  if ("path" in command) return [reader.file("commands", command.name, at, given)];
  const path = join(root, `${command.name}.md`);
  const entry = reader.text(
    "commands",
    command.name,
    { ...at, path },
    { text: command.content, realPath: path },
    given,
  );
  // Its text is in the manifest, so the model has no file to read.
  return [entry && { ...entry, forModel: "hidden" }];
}

/** A name in the frontmatter works without the plugin's name too. The name of a file or folder does not. */
function qualified(entry: Entry, { name: plugin, variables, unset }: Plugin): Entry {
  const secrets = Object.keys(unset).filter((key) => unset[key] === "sensitive");
  const { title } = entry;
  const name = `${plugin}:${ownName(entry)}`;
  const prefix = name.slice(0, name.lastIndexOf(":") + 1);
  return {
    ...entry,
    name,
    title: !title || title.startsWith(prefix) ? title : prefix + title,
    aliases: title && !title.includes(":") ? [title] : [],
    variables: {
      ...variables,
      ...Object.fromEntries(secrets.map((key) => [key, `[${key} is sensitive, and left out]`])),
    },
  };
}

function ownName({ kind, name }: Entry): string {
  return kind === "skills" ? name.replace(/[^\w-]/g, "-") : name;
}
