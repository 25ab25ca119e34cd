import { posix } from "node:path";
import type { Dice } from "../../differential/dice.ts";
import type { World } from "../stage.ts";
import { EXCLUDES, IMPORTED_NAMES, MENTIONS, PATHS, RULE_NAMES } from "./texts.ts";

/** A generated file. Its text holds the mark `M_<number>_`. */
export interface Marked {
  path: string;
  /** How it comes to be read. */
  how: string;
  parent?: Marked;
  /** The folder of rules that it is in, or is imported from. */
  rules?: string;
  /** The `.claude` folder among whose rules it stands, if it is an AGENTS.md. */
  among?: string;
  /** Why pi may treat it otherwise, and all that it imports. */
  deliberate?: string;
}

export const DELIBERATE = {
  own: "A file that pi reads by itself",
  near: "An import from above the working folder",
  link: "A project's link to a file outside it",
  large: "A file over 128 KiB",
  order: "The order of the rules in one folder",
};

/** Stands for the organisation's folder. */
export const MANAGED = "managed";
const CHOICES = { "claude-md-and-agents-md": 3, "claude-md": 1, "managed-only": 2 };
const SOURCES = ["a.ts", "src/a.ts", "src/b.js", "src/deep/b.ts", "lib/c.py", "@types/d.ts"];

/** The files of a checkout at `repo`, and of a worktree of it if `top` is another folder. */
export function checkout(top: string): World["files"] {
  const record = "repo/.git/worktrees/w";
  const worktree = {
    [`${top}/.git`]: `gitdir: {{work}}/${record}\n`,
    [`${record}/gitdir`]: `{{work}}/${top}/.git\n`,
    [`${record}/commondir`]: "../..\n",
    [`${record}/HEAD`]: "",
  };
  return { "repo/.git/HEAD": "", ...(top !== "repo" && worktree) };
}

export function makeWorld(dice: Dice) {
  const top = dice.pick({ repo: 4, "repo/.claude/worktrees/w": 1, beside: 1 });
  const cwd = dice.one([top, `${top}/app`]);
  const approval = dice.pick({ given: 2, refused: 1, unasked: 2 });
  const instructionFiles = dice.chance(0.4) && dice.pick(CHOICES);
  const files = checkout(top);
  const links: Record<string, string> = { [`${cwd}/linked`]: `${cwd}/src` };
  const marked: Marked[] = [];
  const isIn = (folder: string, path: string): boolean =>
    folder === "." ? !path.startsWith("~") : `${path}/`.startsWith(`${folder}/`);
  const numbered = (name: string): string => name.replace("N", String(marked.length));

  /** `home` is the folder that pi lets it import from unasked. The user's own files have none. */
  function add(file: Marked, home: string | undefined, isLate: boolean, depth = 0, chain = 0): void {
    const mark = `M_${marked.push(file) - 1}_`;
    const hasPaths = dice.chance(file.rules ? (depth > 0 ? 0.2 : 0.65) : 0.1);
    const paths = hasPaths ? `paths: ${dice.one(PATHS)}` : dice.one(["", "", "", "", `note: not ${mark}hidden`]);
    file.how += paths && `, ${JSON.stringify(paths)}`;
    const parts = [paths && `---\n${paths}\n---`, `Text ${mark}`, dice.chance(0.2) && `<!-- ${mark}comment -->`];
    const imports = chain > 0 ? 1 : depth > 1 ? 0 : dice.one(depth > 0 ? [0, 0, 1] : [0, 1, 2, 4]);
    for (let left = imports; left > 0; left--) {
      const folder = posix.dirname(file.path);
      const far = isIn(MANAGED, folder) || chain > 0 ? [] : ["~/far", "outside", top, cwd];
      const place = dice.chance(0.25) && far.length > 0 ? dice.one(far) : folder.replace(/\/rules(?:\/.*)?$/, "");
      const path = posix.join(place, numbered(chain > 0 ? "gN.md" : dice.one(IMPORTED_NAMES)));
      const mention = chain > 0 ? "@X" : dice.one(MENTIONS);
      const written = spell(dice, folder, path).replaceAll(" ", "\\ ");
      parts.push(mention.replace("X", written), "Then:");
      const isNear =
        home &&
        isIn(home, path) &&
        !isIn(cwd, path) &&
        (isLate || approval === "unasked" || (approval === "given" && file.rules));
      const deliberate = isNear ? DELIBERATE.near : undefined;
      const how = JSON.stringify(mention.replace("X", written));
      const longer = chain > 0 ? chain - 1 : dice.chance(0.05) ? 5 : 0;
      add(
        { path, how, parent: file, rules: file.rules, among: file.among, deliberate },
        home,
        isLate,
        depth + 1,
        longer,
      );
    }
    // A cycle.
    if (file.parent && dice.chance(0.2) && !file.parent.path.includes(" "))
      parts.push(`@${spell(dice, posix.dirname(file.path), file.parent.path)}`);
    if (dice.chance(0.01)) {
      parts.push(`<!-- ${"x".repeat(130 * 1024)} -->`);
      file.deliberate = DELIBERATE.large;
    }
    const text = `${parts.filter(Boolean).join("\n\n")}\n`;
    const saved = dice.pick({ plain: 8, windows: 2, blankLine: 1 });
    file.how += `, ${saved}`;
    files[file.path] = { plain: text, windows: `\ufeff${text.replaceAll("\n", "\r\n")}`, blankLine: `\n${text}` }[
      saved
    ];
  }

  /** Sometimes the file lies elsewhere, and a link stands in its place. */
  function place(path: string, home: string | undefined, isLate: boolean, rules?: string): void {
    const among = path.endsWith("AGENTS.md") ? path.replace(/(?:\.claude\/)?AGENTS\.md$/, ".claude") : undefined;
    if (isIn(MANAGED, path) || !dice.chance(0.1)) {
      add({ path, how: "found", rules, among }, home, isLate);
      return;
    }
    const target = numbered(`${dice.one([cwd, "elsewhere"])}/shared/sN.md`);
    links[path] = target;
    const leaves = home && !isIn(home, target) && !rules && (isLate || approval !== "given");
    const isNear = home === "." && rules && !isIn(cwd, target) && approval !== "refused";
    const deliberate = leaves ? DELIBERATE.link : isNear ? DELIBERATE.near : undefined;
    add({ path: target, how: `linked from ${path}`, rules, among, deliberate }, home, isLate);
  }

  function placeRules(folder: string, home: string | undefined, isLate: boolean, most: number): void {
    for (let left = Math.round(dice.between(0, most)); left > 0; left--)
      place(`${folder}/rules/${numbered(dice.one(RULE_NAMES))}`, home, isLate, folder);
  }

  const isManaged = process.platform === "linux" && dice.chance(0.4);
  if (isManaged) {
    place(`${MANAGED}/CLAUDE.md`, MANAGED, false);
    placeRules(`${MANAGED}/.claude`, MANAGED, false, 3);
  }
  if (dice.chance(0.8)) place("~/.claude/CLAUDE.md", undefined, false);
  placeRules("~/.claude", undefined, false, 4);
  const odds = dice.chance(0.25) ? 0 : 0.5;
  const above = [...new Set([".", "repo", top, cwd])].filter((folder) => isIn(folder, cwd));
  for (const folder of [...above, ...["src", "src/deep", "lib", "@types", "types"].map((name) => `${cwd}/${name}`)]) {
    const isLate = !above.includes(folder);
    const home = isIn(top, folder) ? top : folder;
    for (const name of ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/AGENTS.md"]) {
      const chance = name.includes("AGENTS") ? 0.6 - odds * 0.8 : isLate ? 0.3 : odds;
      if (dice.chance(chance)) place(posix.join(folder, name), home, isLate);
    }
    placeRules(posix.join(folder, ".claude"), home, isLate, folder === cwd ? 8 : 2);
  }

  const excludes = () => (dice.chance(0.15) ? { claudeMdExcludes: dice.some(EXCLUDES, 2) } : {});
  for (const folder of new Set(["~", top, cwd])) files[`${folder}/.claude/settings.json`] = excludes();
  files[`${dice.one(["repo", cwd])}/.claude/settings.local.json`] = excludes();
  const answer = {
    hasClaudeMdExternalIncludesApproved: approval === "given",
    hasClaudeMdExternalIncludesWarningShown: approval !== "unasked",
  };
  files["~/.claude.json"] = { projects: { "{{work}}/repo": answer } };
  const claudeMd =
    isManaged && dice.chance(0.5) && `Text M_${marked.push({ path: "claudeMd", how: "a setting" }) - 1}_`;
  const managed = isManaged ? { settings: { ...excludes(), ...(claudeMd && { claudeMd }) } } : undefined;
  for (const source of SOURCES) files[`${cwd}/${source}`] = "code";
  const reads = dice.some([...SOURCES, "linked/a.ts", "lib/missing.ts"], 5);
  if (instructionFiles) {
    const settings = dice.one([
      files["~/.claude/settings.json"],
      managed?.settings ?? files["~/.claude/settings.json"],
    ]);
    Object.assign(settings, { pluginConfigs: { "agents-md@builtin": { options: { instructionFiles } } } });
  }
  return { world: { files, links, cwd, managed } satisfies World, marked, reads, approval, instructionFiles };
}

function spell(dice: Dice, folder: string, path: string): string {
  const isSameTree = folder.startsWith("~") === path.startsWith("~");
  if (!isSameTree || (!path.startsWith(MANAGED) && dice.chance(0.15)))
    return path.startsWith("~") ? path : `{{work}}/${path}`;
  return dice.one(["", "", "./"]) + posix.relative(folder, path);
}
