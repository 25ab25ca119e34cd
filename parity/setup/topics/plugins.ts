// Which plugins are on, which of their MCP tools the model gets, and how their servers and hooks are started.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type RecordedRequest, reply, text, toolCall } from "@pi-claude/model-server";
import { type Host, startPi } from "@pi-claude/testbed";
import { drawWorld } from "../plugins/draw-world.ts";
import { startsIn } from "../plugins/programs.ts";
import { openStage, type Stage } from "../stage.ts";
import type { Compare, Difference } from "../topic.ts";

const DATA = "`CLAUDE_PLUGIN_DATA` before Claude Code has made that folder";
const SECRET = "A server that needs a sensitive option";
/** Both programs wait for every server. */
const ENV = { MCP_CONNECTION_NONBLOCKING: "0", MCP_CONNECT_TIMEOUT_MS: "60000" };

type Seen = Record<"plugins" | "MCP tools" | "server starts" | "hook runs", string[]>;

export const compare: Compare = async (seed, host) => {
  await using stage = await openStage(drawWorld(seed), host);
  const { box } = stage;
  // The CLI goes second, since it writes in its folder.
  const { seen: ours, secretive } = await playPi(stage, host);
  rmSync(join(box.home, "log"), { force: true });
  const { frames, requests } = await stage.cli([{ prompt: "Go", reads: ["notes.txt"] }], { env: ENV });
  const loaded = frames.find(({ subtype }) => subtype === "init").plugins.filter(({ path }) => path !== "builtin");
  const ids = loaded.map(({ source }) => source);
  const theirs = seenIn(stage, ids, requests[0][0]);

  const differences: Difference[] = [];
  const compared: Record<string, number> = {};
  // The server of that name is left out in pi, so its tool and its start are the CLI's alone.
  const lostTools = theirs["MCP tools"].filter((tool) => secretive.includes(tool) && !ours["MCP tools"].includes(tool));
  for (const kind of Object.keys(theirs) as (keyof Seen)[]) {
    const left = [...theirs[kind]];
    for (const item of ours[kind]) {
      const moved = item.replaceAll(join(box.agentDir, "claude-plugin-data"), join(box.home, ".claude/plugins/data"));
      const isMatched = left.includes(moved) && left.splice(left.indexOf(moved), 1);
      if (!isMatched) differences.push({ detail: `${kind}, only in pi: ${item}` });
      else if (moved !== item) differences.push({ detail: item, deliberate: DATA });
    }
    for (const item of left) {
      const isSecretive = lostTools.includes(item) || (kind === "server starts" && item.includes("secret="));
      differences.push({ detail: `${kind}, only in claude: ${item}`, ...(isSecretive && { deliberate: SECRET }) });
    }
    compared[kind] = ours[kind].length + left.length;
  }
  return { compared, differences };
};

/** The user approves what the project asks for, and then starts a session. */
async function playPi(stage: Stage, host: Host): Promise<{ seen: Seen; secretive: string[] }> {
  const { box, server, cwd } = stage;
  box.configure({ transport: "oauth", carryOver: { plugins: true }, cli: { strictMcpConfig: true } });
  await using pi = await startPi(box, host, { cwd, env: ENV, onDialog: () => ({ confirmed: true }) });
  async function report(args: string): Promise<string> {
    await pi.send({ type: "prompt", message: `/claude ${args}` });
    return pi.notices.at(-1);
  }
  await report("plugins approve");
  box.configure({ transport: "oauth", carryOver: { plugins: true, hooks: true } });
  await pi.send({ type: "new_session" });
  server.reply(reply(toolCall("read", { path: "notes.txt" })), reply(text("Done.")));
  await pi.prompt("Go");
  const [inUse] = (await report("plugins")).split(/^Left out$/m);
  const ids = [...inUse.matchAll(/^ {2}(\S+@\S+):/gm)].map(([, id]) => id);
  const secretive = [...(await report("mcp")).matchAll(/(plugin:\S+) \(plugin\).*needs the secret/g)];
  return {
    seen: seenIn(stage, ids, server.requests[0]),
    secretive: secretive.map(([, name]) => `mcp__${name.replace(/[^\w-]/g, "_")}__ask`),
  };
}

function seenIn({ box }: Stage, plugins: string[], request: RecordedRequest): Seen {
  const starts = (wanted: string): string[] =>
    startsIn(box).flatMap(({ role, ...start }) => (role === wanted ? JSON.stringify(start) : []));
  return {
    plugins,
    "MCP tools": request.body.tools.map(({ name }) => name).filter((name) => name.startsWith("mcp__")),
    "server starts": starts("server"),
    "hook runs": starts("hook"),
  };
}
