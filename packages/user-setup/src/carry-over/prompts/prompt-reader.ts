import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { namesIn, realPathOf } from "../../files/folders.ts";
import type { Fields } from "../../files/json.ts";
import { entryAt } from "../../files/spellings.ts";
import { printable, readText } from "../../files/text.ts";
import { patternsIn } from "../instructions/patterns.ts";
import { isYes, markdownFilesIn, splitFrontmatter } from "../markdown.ts";
import type { Omission, ParseFrontmatter } from "../settings.ts";
import type { Entry, Prompt, PromptOmission } from "./entry.ts";

export interface Folder {
  path: string;
  source: Prompt["source"];
  /** A link may not lead out of this folder. */
  within?: string;
  /** Where it is, if that is known without following links. To follow them for each of hundreds of files is slow. */
  realPath?: string;
}

const MAX_FIRST_LINE = 100;
const SKILL_FILE = /^skill\.md$/i;

/** Claude Code sorts names as a dictionary does. Plain ones do without the 10 ms that loading its rules takes. */
export function byName(a: string, b: string): number {
  return /^[a-z0-9-]*$/.test(a + b) ? Number(a > b) - Number(a < b) : a.localeCompare(b, "en");
}

/** Turns folders of skills and commands into entries, and keeps what it had to leave out. */
export class PromptReader {
  readonly omissions: PromptOmission[] = [];
  readonly #parse: ParseFrontmatter;

  constructor(parse: ParseFrontmatter) {
    this.#parse = parse;
  }

  skillsIn(folder: Folder): Entry[] {
    const entries = entriesIn(folder.path).sort((a, b) => byName(a.name, b.name));
    const real = entries.length > 0 ? realPathOf(folder.path) : folder.path;
    return entries.flatMap((entry) => {
      const realPath = entry.isDirectory() ? real + sep + entry.name : undefined;
      return this.skillAt({ ...folder, path: folder.path + sep + entry.name, realPath }) ?? [];
    });
  }

  /** The skill whose own folder this is. */
  skillAt(folder: Folder): Entry | undefined {
    const [name, told] = [basename(folder.path), this.omissions.length];
    // Claude Code keeps its copies of a claude.ai account's skills there.
    if (name === "synced" && folder.source === "user") return undefined;
    const realPath = folder.realPath && `${folder.realPath}${sep}SKILL.md`;
    const entry = this.file("skills", name, { ...folder, path: `${folder.path}${sep}SKILL.md`, realPath });
    const misspelt = !entry && told === this.omissions.length && namesIn(folder.path).find((n) => SKILL_FILE.test(n));
    if (misspelt && misspelt !== "SKILL.md") {
      this.#omit("skills", folder, { path: join(folder.path, misspelt), reason: "its name has to be SKILL.md" });
    }
    return entry;
  }

  /** A folder with a `SKILL.md` is one command, and its other files are that command's own. */
  commandsIn(folder: Folder): Entry[] {
    const skipped: Omission[] = [];
    const found = markdownFilesIn(folder.path, folder.within, skipped).sort(byName);
    const files = folder.source === "plugin" ? withoutLinks(found, folder.path, skipped) : found;
    const skills = new Set(files.filter((path) => SKILL_FILE.test(basename(path))).map((path) => dirname(path)));
    const entries = files.flatMap((path) => {
      const isSkill = SKILL_FILE.test(basename(path));
      if (!isSkill && skills.has(dirname(path))) return [];
      if (!path.endsWith(".md")) skipped.push({ path, reason: "its name has to end in .md, in lower case" });
      const name = relative(folder.path, isSkill ? dirname(path) : path.slice(0, -".md".length));
      const own = name.replaceAll(sep, ":") || basename(folder.path);
      return (path.endsWith(".md") && this.file("commands", own, { ...folder, path })) || [];
    });
    for (const omission of skipped) this.#omit("commands", folder, omission);
    return entries;
  }

  /** `given` are fields that outrank the file's own. */
  file(kind: Prompt["kind"], name: string, at: Folder, given?: Fields): Entry | undefined {
    const { path, within } = at;
    const known = at.realPath ? plainFile(at.realPath) : undefined;
    // A project or plugin may link to a shared skill, but may not pass off any other file as one.
    const isShared = !within || (kind === "skills" && basename(known?.realPath ?? realPathOf(path)) === "SKILL.md");
    const file = readText(path, isShared ? undefined : within, known);
    if (file.type === "refused") {
      const reason = at.source === "plugin" ? file.reason.replace("the project", "the plugin") : file.reason;
      this.#omit(kind, at, { path, reason });
    }
    return file.type === "text" ? this.text(kind, name, at, file, given) : undefined;
  }

  text(
    kind: Prompt["kind"],
    name: string,
    at: Folder,
    { text, realPath }: { text: string; realPath: string },
    given?: Fields,
  ): Entry | undefined {
    const { path, source } = at;
    if (!isUsable(hyphenated(name))) {
      return void this.#omit(kind, at, { path, reason: "its name has a character that a command cannot have" });
    }
    const { fields: read, body } = splitFrontmatter(text, this.#parse);
    if (!read) this.#omit(kind, at, { path, reason: "its frontmatter is not YAML, so only its text is used" });
    const fields = { ...read, ...given };
    // Fields that cannot be read may be all that keeps the model from running it unasked.
    const isHidden = read ? isYes(fields["disable-model-invocation"]) : text.includes("disable-model-invocation");
    const [own, when] = [textOf(fields.description), oneLine(String(fields.when_to_use ?? ""))];
    const description = oneLine(own) || firstLine(body) || (kind === "skills" ? "Skill" : "Custom command");
    const title = kind === "skills" || source === "plugin" ? textOf(fields.name) : "";
    const paths = kind === "skills" && source !== "plugin" ? patternsIn(fields.paths) : [];
    return {
      kind,
      name,
      path,
      realPath,
      fields,
      body,
      source,
      description: when ? `${description} - ${when}` : description,
      title: isUsable(title) ? title : undefined,
      // pi ends a command's name at the first space.
      aliases: [name, title.trim()].filter((each) => each.includes(" ")).map(hyphenated),
      forUser: fields["user-invocable"] === undefined || isYes(fields["user-invocable"]),
      forModel: isHidden || (source === "plugin" && !own && !when) ? "hidden" : "described",
      paths: paths.length > 0 ? paths : undefined,
    };
  }

  #omit(kind: Prompt["kind"], { source }: Folder, omission: Omission): void {
    this.omissions.push({ ...omission, kind: source === "plugin" ? "plugins" : kind });
  }
}

export function hyphenated(name: string): string {
  return name.replace(/ +/g, "-");
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  } catch {
    return [];
  }
}

/** Claude Code follows no link within a plugin's folder of commands. */
function withoutLinks(files: string[], folder: string, skipped: Omission[]): string[] {
  const isLinked = (path: string): boolean =>
    path.length > folder.length && (entryAt(path)?.isSymbolicLink() || isLinked(dirname(path)));
  return files.filter((path) => {
    if (!isLinked(path)) return true;
    skipped.push({ path, reason: "Claude Code follows no link among a plugin's commands", expected: true });
    return false;
  });
}

/** A regular file, where no folder in the path is a link. */
function plainFile(realPath: string): { realPath: string; stats: Stats } | undefined {
  try {
    const stats = lstatSync(realPath);
    return stats.isFile() ? { realPath, stats } : undefined;
  } catch {
    return undefined;
  }
}

function isUsable(name: string): boolean {
  return /^[^.\s<>"/\\][^\s<>"/\\]{0,199}$/.test(name) && printable(name) === name;
}

function textOf(value: unknown): string {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : "";
}

function oneLine(text: string): string {
  const lines = text.split(/[\p{Cc}\u2028\u2029]/u).map((line) => line.trim());
  return lines.filter(Boolean).join(" ");
}

function firstLine(body: string): string {
  const line = oneLine(body.split("\n", 1)[0]?.replace(/^#+\s+/, "") ?? "");
  return line.length > MAX_FIRST_LINE ? `${line.slice(0, MAX_FIRST_LINE - 3).toWellFormed()}...` : line;
}
