import type { Dice } from "../../differential/dice.ts";
import { enabling, installedPlugins, type PluginSpec } from "../../fixtures/plugins.ts";
import type { World } from "../stage.ts";

/** Few, so that they collide. */
const NAMES = ["ship", "charts", "a-charts", "lint", "Notes_v2", "été", "db.sync", "tidy", "plan-it", "p1:lint"];
const OVERRIDES = ["on", "off", "name-only", "name-only", "user-invocable-only"];
const PATHS = ["web/**", '"*.py"', "[docs/**, '**/*.{ts,py}']", "nowhere/**", '"**"'];
const DAY_MS = 24 * 60 * 60 * 1000;

/** Each row of the manual's table. A seed has each of these under a name of its own, which starts with the key. */
export const DELIBERATE = {
  odd: "A name with a space or a leading dot",
  export: "A name that pi has too",
  out: "A project's link to a file outside it",
  denied: "A deny rule for `Skill(name)`",
};
export const BEFORE_ITS_FILES = "`/name` of a skill with `paths`, before a file fits";

export interface Seeded extends World {
  env: Record<string, string>;
  /** What the model reads, from the working folder. */
  reads: string[];
  /** Every name that anything might answer to. */
  names: string[];
  /** The marks of the skills that have `paths`. */
  conditional: Set<string>;
  /** The names that those skills have. */
  waiting: Set<string>;
  /** The list has less room than usual. */
  isTight: boolean;
}

/** A home and a project. The text of each skill and command has a mark of its own, such as `RUN7`. */
export function seedWorld(dice: Dice): Seeded {
  const files: World["files"] = {};
  const links: Record<string, string> = {};
  const names = new Set([...NAMES, "alias", "git:fix", "git:ship", "kit", "kit:more"]);
  const conditional = new Set<string>();
  let count = 0;

  function prompt(isPlain = false): string {
    const id = ++count;
    const words = `About ${id}${" and more".repeat(dice.one([0, 1, 5, 20, dice.chance(0.2) ? 200 : 2]))}`;
    const body = `${dice.one(["# Title", "Plain words", `## ${"Long ".repeat(30)}`])} ${id}\n\nRUN${id}.`;
    if (isPlain) return `---\ndescription: ${words}\n---\n${body}`;
    if (dice.chance(0.1)) return body;
    const description = dice.one([
      words,
      words,
      `"${words}"`,
      `>\n  ${words}\n  folded`,
      `|\n  ${words}\n  kept`,
      `Use: ${words}`,
    ]);
    const lines = [
      dice.chance(0.4) && `name: ${dice.one([...NAMES, "alias", "Two Words"])}`,
      dice.chance(0.85) && `description: ${description}`,
      dice.chance(0.2) && `when_to_use: When ${id}`,
      dice.chance(0.15) && `disable-model-invocation: ${dice.one(["true", "true", '"true"', "false", "yes"])}`,
      dice.chance(0.15) && `user-invocable: ${dice.one(["false", "false", "true", '"false"'])}`,
      dice.chance(0.15) && conditional.add(`RUN${id}`) && `paths: ${dice.one(PATHS)}`,
      "metadata:\n  version: 1.0.0",
    ];
    const text = ["---", ...lines.filter(Boolean), "---", body].join("\n");
    return dice.chance(0.1) ? `\ufeff${text.replaceAll("\n", "\r\n")}` : text;
  }

  function fill(into: World["files"], folder: string, skills: number, commands: number): void {
    // A colon is for the user's names only, where it lets them collide with a plugin's.
    const own = folder.startsWith("~") ? NAMES : NAMES.slice(0, -1);
    for (const name of dice.some(own, skills)) into[`${folder}skills/${name}/SKILL.md`] = prompt();
    const paths = [...NAMES.slice(0, -1), "git/fix", "git/ship", "kit/SKILL", "kit/more"];
    for (const name of dice.some(paths, commands)) into[`${folder}commands/${name}.md`] = prompt();
  }

  const layout = dice.pick({ top: 3, below: 3, worktree: 2, loose: 1 });
  const cwd = { top: "repo", below: "repo/app", worktree: "tree", loose: "repo/app" }[layout];
  if (layout !== "loose") {
    Object.assign(files, {
      "repo/.git/HEAD": "ref: refs/heads/main\n",
      "repo/.git/objects/.keep": "",
      "repo/.git/refs/.keep": "",
    });
  }
  if (layout === "worktree") {
    files["tree/.git"] = "gitdir: {{work}}/repo/.git/worktrees/tree\n";
    const record = { gitdir: "{{work}}/tree/.git", commondir: "../..", HEAD: "ref: refs/heads/tree" };
    for (const [name, text] of Object.entries(record)) files[`repo/.git/worktrees/tree/${name}`] = `${text}\n`;
  }
  fill(files, "~/.claude/", 4, 3);
  fill(files, "repo/.claude/", 3, 3);
  fill(files, ".claude/", 1, 1);
  if (cwd !== "repo") fill(files, `${cwd}/.claude/`, dice.one([0, 2]), dice.one([0, 2]));
  for (const folder of ["web", "web/ui", "api", "built"]) {
    fill(files, `${cwd}/${folder}/.claude/`, dice.one([0, 2, 2]), 1);
    files[`${cwd}/${folder}/.claude/skills/only-${folder.at(-1)}/SKILL.md`] = prompt();
    for (const name of [...NAMES, `only-${folder.at(-1)}`]) names.add(`${folder}:${name}`).add(name);
  }
  files[`${cwd}/.gitignore`] = "built\n";
  const reads = dice.some(["web/a.ts", "web/ui/b.ts", "api/c.py", "built/d.js", "docs/e.txt"], 3);
  for (const path of reads) files[`${cwd}/${path}`] = "Text.";

  files["shared/SKILL.md"] = prompt();
  for (const link of dice.some(
    ["~/.claude/skills/linked", "~/.claude/skills/again", `${cwd}/.claude/skills/linked`],
    2,
  )) {
    links[link] = "shared";
  }
  names.add("linked").add("again");

  const plugins = ["p1", "p2"].map((name): PluginSpec => {
    const own = {};
    fill(own, "", 3, 2);
    for (const each of [...names].filter((each) => !each.includes(":") || /^(git|kit):/.test(each))) {
      names.add(`${name}:${each}`).add(`${name}:${each.replace(/[^\w-]/g, "-")}`);
    }
    return { name, files: own };
  });
  Object.assign(files, installedPlugins(plugins));

  const overrides = () => ({
    skillOverrides: Object.fromEntries(
      dice.some([...NAMES, "alias", "git:fix", "p2:ship", "only-b"], 2).map((name) => [name, dice.one(OVERRIDES)]),
    ),
  });
  const room = dice.pick({ usual: 2, share: 2, variable: 1 });
  files["~/.claude/settings.json"] = {
    ...enabling(plugins),
    // One skill of the CLI's own stays when the others are turned off, and would take room.
    skillOverrides: { ...overrides().skillOverrides, "plugin-authoring": "off" },
    permissions: { deny: ["Skill(denied)"] },
    ...(room === "share" && { skillListingBudgetFraction: dice.one([0.001, 0.002]) }),
    ...(dice.chance(0.3) && room !== "usual" && { skillListingMaxDescChars: 60 }),
  };
  for (const name of ["settings", "settings.local"]) files[`${cwd}/.claude/${name}.json`] = overrides();
  const uses = dice
    .some(NAMES, 4)
    .map((name, at) => [name, { usageCount: 3 + at * 7, lastUsedAt: Date.now() - dice.one([0, 9, 90]) * DAY_MS }]);
  files["~/.claude.json"] = { skillUsage: Object.fromEntries(uses) };

  // The model's list has to be the same in both programs where room is short.
  if (room === "usual") {
    for (const name of ["odd name", ".odd", "denied"]) files[`~/.claude/skills/${name}/SKILL.md`] = prompt(true);
    files["~/.claude/commands/export.md"] = prompt(true);
    files["elsewhere.md"] = prompt(true);
    if (layout === "top") links["repo/.claude/commands/out.md"] = "elsewhere.md";
  }

  const isManaged = process.platform === "linux" && dice.chance(0.35);
  if (isManaged) fill(files, "../managed/.claude/", 2, 2);
  const lock = dice.one([undefined, undefined, true, ["skills"], ["hooks"]]);
  const waiting = Object.entries(files).flatMap(([path, text]) => {
    if (typeof text !== "string" || !/^paths:/m.test(text)) return [];
    const folders = path === "shared/SKILL.md" ? ["linked", "again"] : [path.split("/").at(-2)];
    return [...folders, /^name: (\S+)/m.exec(text)?.[1]];
  });
  return {
    ...{
      files,
      links,
      cwd,
      reads,
      conditional,
      names: [...names],
      waiting: new Set(waiting),
      isTight: room !== "usual",
    },
    managed: isManaged ? { settings: { ...overrides(), strictPluginOnlyCustomization: lock } } : undefined,
    env: room === "variable" ? { SLASH_COMMAND_TOOL_CHAR_BUDGET: String(dice.one([100, 700, 1500])) } : {},
  };
}
