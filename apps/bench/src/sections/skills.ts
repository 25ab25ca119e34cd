import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "@pi-claude/testbed";
import { type Contender, OAUTH, onOldHost } from "../contenders.ts";
import { median } from "../measure.ts";
import { openStage, type Stage, TYPING_MS } from "../stage.ts";
import { ms, type Table } from "../table.ts";

const SKILLS = 500;
const PLUGINS = 20;
/** Of the skills, each plugin has this many. It also has a command. */
const IN_A_PLUGIN = 5;
const STARTS = 31;
const TARGET_MS = 100;
const CONTENDER = { ...OAUTH, config: { ...OAUTH.config, carryOver: true } };

export async function skills(caches: string): Promise<Table> {
  const rows = [await run(CONTENDER, caches), await run(onOldHost(CONTENDER), caches)];
  return {
    title: `From pi's start to its answer to a first command, with ${SKILLS} skills and ${PLUGINS} plugins`,
    columns: ["", "Without them", "More with them", "At most"],
    rows: rows.map((cells, at) => [at ? "pi 0.73" : "pi 1.11", ...cells, ms(TARGET_MS)]),
  };
}

async function run(contender: Contender, caches: string): Promise<string[]> {
  await using open = new AsyncDisposableStack();
  const [bare, full] = [open.use(await openStage(contender, caches)), open.use(await openStage(contender, caches))];
  install(full.box);
  {
    // The first start compiles the extension, and fills pi's cache.
    await using _bare = await bare.start();
    await using pi = await full.start();
    const { commands } = await pi.send<{ commands: { name: string }[] }>({ type: "get_commands" });
    const listed = commands.filter(({ name }) => name.includes("task-")).length;
    if (listed !== SKILLS + PLUGINS) throw new Error(`pi lists ${listed} of ${SKILLS + PLUGINS} skills and commands`);
    await sleep(TYPING_MS);
  }
  const pairs: [number, number][] = [];
  for (let start = 0; start < STARTS; start++) pairs.push([await timeStart(bare), await timeStart(full)]);
  // Each start is set against its neighbour, since the machine's speed drifts.
  const more = median(pairs.map(([without, withThem]) => withThem - without));
  return [ms(median(pairs.map(([without]) => without))), `${ms(more)}${more <= TARGET_MS ? "" : ", missed"}`];
}

/** Nothing that an earlier start made of the skills is left. */
async function timeStart(stage: Stage): Promise<number> {
  rmSync(join(stage.box.agentDir, "claude-carry-over"), { recursive: true, force: true });
  const startedAt = performance.now();
  await using _pi = await stage.start();
  return performance.now() - startedAt;
}

function install(box: Sandbox): void {
  const folder = join(box.home, ".claude");
  const market = join(folder, "plugins/marketplaces/market");
  const json = (path: string, value: object): unknown => box.write(path, JSON.stringify(value));
  const names = Array.from({ length: PLUGINS }, (_, at) => `plugin-${at}`);
  const rootOf = (name: string): string => join(folder, "plugins/cache/market", name, "1.0.0");
  const each = (value: (name: string) => unknown): object =>
    Object.fromEntries(names.map((name) => [`${name}@market`, value(name)]));

  for (let at = 0; at < SKILLS; at++) {
    const plugin = names[Math.floor(at / IN_A_PLUGIN)];
    box.write(join(plugin ? rootOf(plugin) : folder, `skills/task-${at}/SKILL.md`), skill(at));
  }
  for (const [at, name] of names.entries()) {
    json(join(rootOf(name), ".claude-plugin/plugin.json"), { name, version: "1.0.0" });
    box.write(join(rootOf(name), `commands/task-${SKILLS + at}.md`), skill(SKILLS + at));
  }
  const plugins = names.map((name) => ({ name, source: `./${name}` }));
  json(join(market, ".claude-plugin/marketplace.json"), { name: "market", owner: { name: "Bench" }, plugins });
  json(join(folder, "plugins/known_marketplaces.json"), {
    market: { source: { source: "git", url: `file://${box.home}/market.git` }, installLocation: market },
  });
  json(join(folder, "plugins/installed_plugins.json"), {
    version: 2,
    plugins: each((name) => [{ scope: "user", installPath: rootOf(name), version: "1.0.0" }]),
  });
  json(join(folder, "settings.json"), { enabledPlugins: each(() => true) });
}

/** About 7 kB. Two have a frontmatter that takes the full YAML parser, whose first use is slow. */
function skill(at: number): string {
  const words = "Use this when a task of this kind comes up, and check the result. ".repeat(4).trim();
  const description = [words, `"${words}"`, `>-\n  ${words}`, `${words}\n  And more.`][at % 4];
  const plain = at % 50 === 0 ? " { version: 1.0.0 }" : "\n  version: 1.0.0";
  const metadata = at % 250 === 1 ? " { needs: { programs: [git] } }" : plain;
  const fields = `name: task-${at}\ndescription: ${description}\nlicense: MIT\nmetadata:${metadata}`;
  return `---\n${fields}\n---\n${"Do the next step, and then look at what it did.\n".repeat(140)}`;
}
