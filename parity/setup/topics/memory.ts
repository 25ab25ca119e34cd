import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { requestText } from "@pi-claude/model-server";
import { OLD_HOST } from "@pi-claude/testbed";
import { Dice } from "../../differential/dice.ts";
import { checkout } from "../instructions/world.ts";
import { openStage } from "../stage.ts";
import type { Compare } from "../topic.ts";

const NAMES = [
  "beside",
  "repo/.claude/worktrees/w",
  "repo",
  "repo",
  "é 日本😀_x",
  "e\u0301",
  `long/${"a".repeat(200)}`,
];
const DIRECTORIES = ["~/notes", "~/notes/", "~/a/../notes", "{{work}}/notes", "notes", "~", "~/..", "", "$HOME/notes"];
const VARIABLES = ["1", "true", "0", "false", "", "x"];

/** Which project's memory reaches the model, and how much of it. */
export const compare: Compare = async (seed, host) => {
  const dice = new Dice(seed);
  const top = dice.one(NAMES);
  const cwd = dice.one([top, `${top}/app`]);
  const files = /^(?:repo|beside)/.test(top) ? checkout(top) : dice.chance(0.7) ? { [`${top}/.git/HEAD`]: "" } : {};
  const settings = () => ({
    ...(dice.chance(0.12) && { autoMemoryEnabled: dice.one([true, false, "false"]) }),
    ...(dice.chance(0.12) && { autoMemoryDirectory: dice.one(DIRECTORIES) }),
    ...(dice.chance(0.05) && { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: dice.one(VARIABLES) } }),
  });
  const configDir = dice.one(["~/.claude", "~/.claude", "~/second"]);
  const scopes = [`${configDir}/settings.json`, `${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`];
  for (const path of scopes) files[path] = settings();
  // pi 0.73 has no way to trust a project.
  if (host === OLD_HOST) for (const path of scopes.slice(1)) delete files[path].autoMemoryDirectory;
  const managed = process.platform === "linux" && dice.chance(0.25) ? { settings: settings() } : undefined;
  const rules = dice.chance(0.08) && { permissions: { deny: ["Read(//**/MEMORY.md)"] } };
  Object.assign(files[scopes[0]], rules);
  await using stage = await openStage({ files, cwd, managed }, host, { memory: true, permissions: true });
  const { box } = stage;

  const folder = configDir.replace("~", box.home);
  const place = {
    ...(configDir === "~/second" && { CLAUDE_CONFIG_DIR: folder }),
    ...(dice.chance(0.25) && { CLAUDE_CODE_PROJECT_DIR_NAME: "named" }),
  };
  const env = { ...place, ...(dice.chance(0.2) && { CLAUDE_CODE_DISABLE_AUTO_MEMORY: dice.one(VARIABLES) }) };
  const steps = [{ prompt: "Go" }];
  // A first run lets the CLI make its own folders. Each of them gets an index, so only the right one will do.
  await stage.cli(steps, { env });
  const projects = join(folder, "projects");
  const made = existsSync(projects) ? readdirSync(projects) : [];
  const others = [box.cwd, stage.cwd].map((path) => path.replace(/[^a-zA-Z0-9]/g, "-").slice(0, 200));
  const folders = [...new Set([...made, ...others, "named"])].map((name) => join(projects, name, "memory"));
  const index = indexOf(dice);
  for (const [number, path] of [...folders, join(box.home, "notes"), "notes", join(stage.cwd, "notes")].entries()) {
    box.write(join(path, "MEMORY.md"), index.replaceAll("M_", `M${number}_`));
    box.write(join(path, "topic.md"), `M${number}_topic`);
  }

  // The CLI quotes the first line that it cuts off, in the middle of a line of its own.
  const linesIn = ({ requests: [[request]] }) => requestText(request).match(/(?<=^(?:> )?(?:- )?)M\d+_.*/gm) ?? [];
  const [theirs, ours] = [linesIn(await stage.cli(steps, { env })), linesIn(await stage.pi(steps, { env }))];
  const brief = (lines: string[]) =>
    `${lines.length} lines, ${lines.join("").length} characters, ${lines[0]?.slice(0, 20)}`;
  const input = JSON.stringify({ cwd, env, managed, settings: scopes.map((path) => files[path]) });
  const isAfterBom = index.startsWith("\ufeff<!--") && theirs[1] === ours[0] && theirs[0]?.endsWith("_comment");
  const difference = {
    detail: `${input}\nclaude: ${brief(theirs)}\npi: ${brief(ours)}`,
    deliberate: rules && ours.length === 0 ? "What a deny rule covers" : isAfterBom ? "Line ends and a BOM" : undefined,
  };
  return {
    compared: { projects: 1, "indexes sent": Number(theirs.length > 0), lines: theirs.length },
    differences: theirs.join("\n") === ours.join("\n") ? [] : [difference],
  };
};

function indexOf(dice: Dice): string {
  const [count, width] = dice.one([
    [3, 40],
    [199, 40],
    [201, 40],
    [400, 30],
    [150, 249],
    [300, 199],
    [1, 30_000],
    [900, 200],
  ]);
  const filler = dice.one(["x", "日"]);
  const lines = Array.from({ length: count }, (_, at) =>
    `- M_${at} [Topic](topic.md) @topic.md `.padEnd(width, filler),
  );
  const start = dice.one(["", "\n\n", "---\nname: M_hidden\n---\n", "<!--\nM_comment\n-->\n\n", "# Memory\n\n"]);
  const text = `${start}${lines.join("\n")}\n`;
  return dice.chance(0.25) ? `\ufeff${text.replaceAll("\n", "\r\n")}` : text;
}
