import { existsSync } from "node:fs";
import { join } from "node:path";
import { reply, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { startRemoteMcp } from "../fixtures/mcp-http.ts";
import {
  calls,
  LAB,
  mcp,
  mcpScene,
  OFFICIAL,
  offered,
  PATIENT,
  running,
  useServers,
  writeServers,
} from "../fixtures/mcp-scene.ts";
import { NEW_HOST, OLD_HOST, ON_CLI, ON_OAUTH, onlyOn, openScene, say, startScene } from "../harness/index.ts";

const NEWER = { command: "node", args: [join(REPO_ROOT, "packages/user-setup/test/fixtures/newer-server.ts")] };
const script = (code: string) => [{ tool: "codemode", input: { code } }];

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", (place) => {
  const scene = mcpScene(place);
  const expose = (exposure: string, servers: object) => {
    scene.configure({ config: { mcp: { exposure } } });
    return useServers(scene, servers);
  };

  test("a server of only the newer revision is run by pi, from the first request", async () => {
    await useServers(scene, { newer: NEWER });
    expect(await calls(scene, ["newer__greet"])).toEqual(["hello"]);
    expect(scene.pi.notices).toEqual([]);
    expect(await mcp(scene)).toContain("newer (user): Handed to pi's MCP client");
    expect(running(scene, "newer-server")).toHaveLength(1);
  });

  test("a server that wants a sign-in gets it through pi", async () => {
    await using remote = await startRemoteMcp("issued-token");
    await useServers(scene, { web: { type: "http", url: `${remote.url}/mcp` } });
    await calls(scene);
    expect(scene.pi.notices).toEqual([expect.stringMatching(/web.*sign/is)]);
    const from = scene.pi.notices.length;
    const signingIn = scene.pi.prompt("/mcp login web");
    const page = await until(
      () => /http\S+\/authorize\S+/.exec(scene.pi.notices.slice(from).join(" "))?.[0],
      "the address",
    );
    await fetch(page);
    await signingIn;
    await scene.pi.send({ type: "new_session" });
    expect(await calls(scene, ["web__count"])).toEqual(["count 1"]);
  });

  test("mcp.exposure hands pi the official servers, whose tools then cost no request any room", {
    tags: "slow",
  }, async () => {
    await expose("codemode", OFFICIAL);
    const path = scene.box.write("note.txt", "Buy milk");
    const [read] = await calls(
      scene,
      script(`return await tools.mcp__files__read_text_file(${JSON.stringify({ path })})`),
    );
    expect(read).toContain("Buy milk");
    expect(offered(scene)).toEqual([]);
    expect(running(scene, "server-everything")).toHaveLength(1);
  });

  test("a deferred tool is offered once the model has searched for it", { tags: "slow" }, async () => {
    await expose("deferred", { lab: LAB });
    const results = await calls(scene, [{ tool: "tool_search", input: { query: "count", limit: 1 } }], ["lab__count"]);
    expect(offered(scene, 0)).toEqual([]);
    expect(results[1]).toBe("count 1");
  });

  test("pi takes a server's values as text, and gives it no key to the model", async () => {
    await expose("codemode", { lab: { ...LAB, env: { BANG: "!touch ran", DOLLAR: "$HOME $$" } } });
    const code =
      "const env = JSON.parse((await tools.mcp__lab__env({})).content[0].text); return [env.BANG, env.DOLLAR, env.ANTHROPIC_AUTH_TOKEN].join('|') + '|'";
    expect((await calls(scene, script(code)))[0]).toContain("!touch ran|$HOME $$||");
    expect(existsSync(join(scene.box.cwd, "ran"))).toBe(false);
  });

  test("a server that pi cannot take stays ours", async () => {
    await using remote = await startRemoteMcp("token");
    await expose("deferred", {
      old: { type: "sse", url: `${remote.url}/sse`, headers: { Authorization: "Bearer token" } },
    });
    expect(await calls(scene, ["old__count"])).toEqual(["count 1"]);
    expect(await mcp(scene)).toContain("mcp.exposure does not apply");
  });

  test("a restart, and a change to another provider, reach a server that pi runs", { tags: "slow" }, async () => {
    await expose("codemode", { lab: LAB });
    const count = async () => (await calls(scene, script("return await tools.mcp__lab__count({})")))[0];
    await count();
    await mcp(scene, "restart lab");
    expect(await count()).toContain("count 1");
    await scene.pi.send({ type: "set_model", provider: "anthropic", modelId: "claude-sonnet-4-6" });
    await until(() => running(scene).length === 0, "the server to end");
    await scene.pi.send({ type: "set_model", provider: "claude", modelId: "claude-sonnet-4-6" });
    expect(await count()).toContain("count 1");
  });

  test("a virtual model gets the tools once it has routed to Claude, and the user is told", {
    tags: "slow",
  }, async () => {
    const routed = await startScene(place, {
      env: PATIENT,
      pi: { provider: "anthropic" },
      prepare: (box) => writeServers(box, { lab: LAB }),
    });
    await routed.probe("addRouter", "claude-sonnet-4-6");
    await routed.pi.send({ type: "set_model", provider: "router", modelId: "auto" });
    expect(await calls(routed, [{ tool: "bash", input: { command: "echo hi" } }], ["lab__count"])).toEqual([
      "hi\n",
      "count 1",
    ]);
    expect(routed.pi.notices).toEqual([expect.stringContaining("routed to Claude")]);
  });

  test("pi gets a project's server only while the file is approved", { tags: "slow" }, async () => {
    const files = { ".mcp.json": JSON.stringify({ mcpServers: { lab: LAB } }) };
    const project = await startScene(place, {
      config: { mcp: { exposure: "codemode" } },
      files,
      pi: { onDialog: () => ({ confirmed: true }) },
    });
    await calls(project);
    expect(JSON.stringify(project.server.requests[0].body)).not.toContain("mcp__lab");
    expect(running(project)).toEqual([]);
    await mcp(project, "approve");
    await until(() => running(project).length === 1, "the server");
    await mcp(project, "revoke");
    await until(() => running(project).length === 0, "the server to end");
  });
});

describe.each(onlyOn(ON_CLI, NEW_HOST))("$name", (place) => {
  test("pi -p reaches a handed server, and leaves none behind", { tags: "slow" }, async () => {
    const scene = await openScene(place, {
      config: { mcp: { exposure: "codemode" } },
      prepare: (box) => writeServers(box, { lab: LAB }),
    });
    scene.server.reply(reply(toolCall("codemode", { code: "return await tools.mcp__lab__count({})" })), say("One."));
    expect(await scene.run(["-p", "Count"])).toMatchObject({ code: 0, stdout: "One.\n" });
    expect(JSON.stringify(scene.server.requests[1].body.messages)).toContain("count 1");
    expect(running(scene)).toEqual([]);
  });
});

describe.each(onlyOn(ON_OAUTH, OLD_HOST))("$name", (place) => {
  test("without pi's client, servers stay direct, and one that needs that client says so", {
    tags: "slow",
  }, async () => {
    const prepare = (box) => writeServers(box, { lab: LAB, newer: NEWER });
    const scene = await startScene(place, { env: PATIENT, config: { mcp: { exposure: "deferred" } }, prepare });
    expect(await calls(scene, ["lab__count"])).toEqual(["count 1"]);
    expect(scene.pi.notices).toEqual([expect.stringContaining("It speaks only a newer revision of MCP. Use pi 1.10")]);
  });
});
