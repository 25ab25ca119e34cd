import { join } from "node:path";
import { ClaudeSettings } from "../../src/settings/claude-settings.ts";
import { machine } from "../machine.ts";

// pi's own parser, without the seconds that loading all of pi takes.
const { parseFrontmatter } = await import(
  new URL("../../node_modules/@mariozechner/pi-coding-agent/dist/utils/frontmatter.js", import.meta.url).href
);

/** A machine with a checkout at `repo`. `~` in a path stands for Claude Code's folder. */
export function setUp(files = {}, cwd = "repo") {
  const paths = Object.entries(files).map(([path, content]) => [path.replace(/^~/, "home/.claude"), content]);
  const made = machine({ "repo/.git/HEAD": "", [`${cwd}/.keep`]: "", ...Object.fromEntries(paths) });
  const place = {
    cwd: join(made.root, cwd),
    home: made.home,
    userFolder: join(made.home, ".claude"),
    settings: new ClaudeSettings({ cwd: join(made.root, cwd), home: made.home, env: {} }),
    parseFrontmatter,
  };
  return { ...made, place };
}
