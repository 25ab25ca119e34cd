// Turns the path in a rule such as `Read(./secrets/**)` into lines of a .gitignore.
import { join, sep } from "node:path";
import { namesOf } from "../files/spellings.ts";
import type { ClaudeSettings } from "../settings/claude-settings.ts";
import type { Rule } from "../settings/permission-rules.ts";

/** Matching takes time to the power of this number. */
const MAX_DOUBLE_STARS = 3;

export type Folders = Pick<ClaudeSettings, "cwd" | "home" | "userFolder">;

export interface PathPattern {
  /** Where the .gitignore would lie, as `comparable` gives it. */
  folder: string;
  line: string;
  /** The rule names its folder, with `/`, `//` or `~/`. A `!` rule makes no exception to it. */
  isAnchored: boolean;
}

/** A path with forward slashes, none at its end, and one spelling of case and accents. `C:\a` is `/c/a`. */
export function comparable(path: string): string {
  const slashed = sep === "/" ? path : path.replace(/^(?:\\\\[?.]\\)?([a-z]):/i, "/$1").replaceAll(sep, "/");
  return slashed.normalize("NFC").toLowerCase().replace(/\/$/, "");
}

export function patternsOf({ content = "", file }: Rule, { cwd, home, userFolder }: Folders): PathPattern[] {
  const written = sep === "/" ? content : content.replaceAll(sep, "/").replace(/^([a-z]):\//i, "//$1/");
  const inCwd = (line: string): PathPattern => ({ folder: comparable(cwd), line, isAnchored: false });
  if (written.startsWith("!")) {
    const line = lineOf(written.slice(1).replace(/^([^/]+\/\*\*)$/, "/$1"));
    return isTooDeep(line) ? [] : [inCwd(`!${line}`)];
  }
  const anchors = { "//": "", "~/": home, "/": file.scope === "user" ? userFolder : cwd };
  const [anchor, folder] = Object.entries(anchors).find(([start]) => written.startsWith(start)) ?? [];
  if (anchor !== undefined && folder !== undefined) return anchored(folder, written.slice(anchor.length)).flat();
  const relative = written.replace(/^\.\//, "");
  // A line of a .gitignore cannot hold `..`.
  if (relative.split("/").includes("..")) return anchored(cwd, relative).flat();
  return [...linesOf(relative).map(inCwd), ...anchored(cwd, relative).slice(1).flat()];
}

/** The pattern as it is written, and then where each link in its path leads. Without a folder, it starts at the root. */
function anchored(folder: string, pattern: string): PathPattern[][] {
  const names = pattern.split("/");
  const wild = names.findIndex((name) => /[*?[\\]/.test(name));
  const plain = names.splice(0, wild < 0 ? names.length : wild);
  const rest = names.length > 0 ? `/${names.join("/")}` : plain.at(-1) === "" ? "/" : "";
  const start = folder || (sep === "\\" && plain[0]?.length === 1 ? `${plain.shift()}:\\` : sep);
  return namesOf(join(start, ...plain)).map((path) =>
    linesOf(rest, literal(comparable(path))).map((line) => ({ folder: "", line, isAnchored: true })),
  );
}

/** A name with brackets in it, such as `app/[id]`, also stands for itself. */
function linesOf(pattern: string, start = ""): string[] {
  const readings = new Set([pattern, pattern.replace(/[[\]\\]/g, "\\$&")]);
  return [...readings].map((reading) => {
    const line = lineOf(start + reading).replace(/^!/, "\\!");
    return isTooDeep(line) ? line.slice(0, line.indexOf("**")) + line.slice(line.lastIndexOf("**")) : line;
  });
}

function lineOf(pattern: string): string {
  const line = pattern.normalize("NFC").toLowerCase().replace(/\/+/g, "/").replace(/^#/, "\\#");
  // `secrets/**` covers the folder itself, and so, like any single name, holds at every depth.
  return /^\/?$/.test(line) ? "/**" : line.replace(/(?<=.)\/\*\*$/, "");
}

function isTooDeep(line: string): boolean {
  return line.split("**").length - 1 > MAX_DOUBLE_STARS;
}

function literal(path: string): string {
  return path.replace(/[*?[\]\\]/g, "\\$&");
}
