// What the claude program does under an organisation's settings.
import { existsSync } from "node:fs";
import { reply, text } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { asked, bareCli, HI, stage } from "./bare-cli.ts";

const command = "if grep -q SECRET; then echo No. >&2; exit 2; fi";
const settings = { hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] } };
const SECRET = [{ type: "text", text: "A SECRET" }];
const server = { command: "sh", args: ["-c", 'touch "$HOME/ran"; cat'] };

describe("the claude program", { tags: "slow" }, () => {
  test("shows a hook the prompt on stdin, and not the one in its transcript", async () => {
    const { server, box } = await stage({ managed: { settings } });
    server.reply(reply(text("Yes.")));
    const { turn, frames, ask } = await bareCli(box, { history: [asked(SECRET)] });
    expect((await ask({ subtype: "get_settings" })).sources).toContainEqual({ source: "policySettings", settings });
    expect((await turn([])).result).toBe("Yes.");
    expect(await turn(SECRET)).toMatchObject({ prompt_ending: { kind: "blocked_by_hook" } });
    expect(frames).toContainEqual(
      expect.objectContaining({ prompt_submit_outcome: expect.objectContaining({ reason: "No." }) }),
    );
    expect(server.requests).toHaveLength(1);
  });

  test("runs the hook before it applies the blocking limit", async () => {
    const { server, box } = await stage({ managed: { settings } });
    const { turn, ask } = await bareCli(box);
    await ask({ subtype: "apply_flag_settings", settings: { env: { CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE: "1" } } });
    expect((await turn(SECRET)).prompt_ending.kind).toBe("blocked_by_hook");
    expect([(await turn(HI)).terminal_reason, server.requests]).toEqual(["blocking_limit", []]);
  });

  test("refuses --strict-mcp-config when there is a managed-mcp.json", async () => {
    const { box } = await stage({ managed: { mcp: { mcpServers: {} } } });
    await expect(bareCli(box, { args: ["--strict-mcp-config"] })).rejects.toThrow(/--strict-mcp-config/);
  });

  test.for([
    ["in safe mode", ["--safe-mode"]],
    ["that is denied", ["--settings", '{"deniedMcpServers":[{"serverName":"corp"}]}']],
  ])("starts no managed server %s", async ([_name, args]) => {
    const scene = await stage({ managed: { mcp: { mcpServers: { corp: server } } } });
    scene.server.reply(reply(text("Yes.")));
    await (await bareCli(scene.box, { args })).turn(HI);
    expect(existsSync(`${scene.box.home}/ran`)).toBe(false);
  });

  test("starts none of the user's servers in safe mode", async () => {
    const scene = await stage({ plan: false });
    scene.box.write(`${scene.box.home}/.claude.json`, JSON.stringify({ mcpServers: { mine: server } }));
    scene.server.reply(reply(text("Yes.")));
    await (await bareCli(scene.box)).turn(HI);
    expect(existsSync(`${scene.box.home}/ran`)).toBe(false);
  });
});
