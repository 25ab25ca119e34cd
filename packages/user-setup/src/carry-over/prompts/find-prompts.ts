import { basename, dirname, join, relative, sep } from "node:path";
import { namesIn, realPathOf } from "../../files/folders.ts";
import { type Fields, fieldsOf } from "../../files/json.ts";
import { printable, readText } from "../../files/text.ts";
import { markdownFilesIn, splitFrontmatter } from "../markdown.ts";
import { claudeSettings, type Omission, type Place, projectFolders } from "../settings.ts";

/** A skill or a command. Claude Code treats the two alike. */
export interface Prompt {
  kind: "skills" | "commands";
  name: string;
  path: string;
  fields: Fields;
  body: string;
  /** Whose it is. A project's is found only if the user trusts the project. */
  source: "user" | "project" | "plugin";
  /** Further values for `${NAME}` in its text, such as a plugin's folder. */
  variables?: Record<string, string>;
}

export interface FoundPrompts {
  prompts: Prompt[];
  omissions: Omission[];
}

const UNTRUSTED = {
  reason: "you have not told pi to trust this project",
  remedy: "If you trust it, run /trust and then /reload, or start pi with --approve.",
};

/** The skills or the commands for a folder. For one name, the user's wins, and then that of the nearest folder. */
export function findPrompts(kind: Prompt["kind"], place: Place, trusted: boolean): FoundPrompts {
  const project = projectFolders(place);
  const omissions: Omission[] = [];
  const overrides: Fields = Object.assign(
    {},
    ...claudeSettings(place, omissions).map(({ skillOverrides }) => fieldsOf(skillOverrides)),
  );
  const prompts = new Map<string, Prompt>();

  function read(path: string, ownName: string, within: string | undefined): Omission | undefined {
    const omit = (reason: string, expected?: true): Omission => ({ path, reason, expected });
    // A project may link to a shared skill, but may not pass off any other file as one.
    const file = readText(path, kind === "skills" && basename(realPathOf(path)) === "SKILL.md" ? undefined : within);
    if (file.type === "missing") return undefined;
    if (file.type === "refused") return omit(file.reason);
    const { fields, body } = splitFrontmatter(file.text, place.parseFrontmatter);
    const given = kind === "skills" ? usableName(fields?.name) : undefined;
    const rival = given && prompts.get(given);
    // Claude Code tells skills apart by their folders.
    const isTaken = rival && basename(dirname(rival.path)) !== ownName;
    const name = (isTaken ? undefined : given) ?? usableName(ownName);
    if (!name) return omit("its name has a character that a command cannot have");
    if (overrides[ownName] === "off") return omit("it is turned off in Claude Code", true);
    const winner = prompts.get(name);
    if (winner)
      return realPathOf(winner.path) === file.realPath ? undefined : omit("another of that name comes first", true);
    // Fields that cannot be read may be all that keeps the model from running it unasked.
    const hidden = !fields || overrides[ownName] === "user-invocable-only";
    const inForce = { ...fields, ...(hidden && { "disable-model-invocation": true }) };
    prompts.set(name, { kind, name, path, body, fields: inForce, source: within ? "project" : "user" });
    return fields ? undefined : omit("its frontmatter is not YAML, so only you can start it");
  }

  function readFolder(folder: string, within?: string): void {
    if (within && !trusted) {
      if (namesIn(folder).length > 0) omissions.push({ path: folder, ...UNTRUSTED });
      return;
    }
    const paths =
      kind === "skills"
        ? namesIn(folder).map((name) => join(folder, name, "SKILL.md"))
        : markdownFilesIn(folder, within, omissions);
    for (const path of paths) {
      const name = kind === "skills" ? basename(dirname(path)) : commandName(relative(folder, path));
      const omission = read(path, name.replaceAll(sep, ":"), within);
      if (omission) omissions.push(omission);
    }
  }

  readFolder(join(place.userFolder, kind));
  for (const folder of project) readFolder(join(folder, ".claude", kind), project.at(-1));
  return { prompts: [...prompts.values()], omissions };
}

/** pi ends a command's name at the first space. */
function usableName(value: unknown): string | undefined {
  const name = typeof value === "string" ? value.trim().replace(/ +/g, "-") : "";
  return /^[^.\s<>"/\\][^\s<>"/\\]{0,99}$/.test(name) && printable(name) === name ? name : undefined;
}

/** A `SKILL.md` among the commands is named after its folder. */
function commandName(file: string): string {
  return basename(file) === "SKILL.md" && dirname(file) !== "." ? dirname(file) : file.slice(0, -".md".length);
}
