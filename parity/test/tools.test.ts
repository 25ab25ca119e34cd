import { chmodSync } from "node:fs";
import { join } from "node:path";
import { offeredTools, reply, requestText, toolCall } from "@pi-claude/model-server";
import { CLAUDE_PATH } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  awaitFile,
  blocksOf,
  EVERYWHERE,
  eventsOf,
  fixture,
  NEW_HOST,
  ON_CLI,
  onlyOn,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  startScene,
} from "../harness/index.ts";

const namesOf = ({ body }) => offeredTools(body).map(({ name }) => name.replace("mcp__pi__", ""));
const call = (name: string, input: object) => toolCall(name, input, { verbatim: true });
const ran = ({ events }) => eventsOf(events, "tool_execution_start").map(({ toolName, args }) => [toolName, args]);
const REPLACE_ALL = /^The call was not run\. replace_all is not supported\. Make one edit for each occurrence/;
const TICKET = {
  type: "object",
  title: "Ticket",
  additionalProperties: false,
  required: ["id"],
  $defs: { label: { type: "string", pattern: "^[a-z]+$", maxLength: 8 } },
  properties: {
    id: { type: "integer", minimum: 1, description: "Caf\u00e9 \u2028 number" },
    labels: { type: "array", items: { $ref: "#/$defs/label" }, default: [] },
    state: { anyOf: [{ const: "open" }, { type: "null" }] },
  },
};

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, {
    files: { "AGENTS.md": "AGENTS-MARKER", "a.txt": "one\n", "b.txt": "two two\n" },
  });

  test("the first request has pi's tools, and AGENTS.md once", async () => {
    const first = await scene.ask("Hello", say("Hi"));
    expect(requestText(first.requests[0]).match(/AGENTS-MARKER/g)).toHaveLength(1);
    expect(namesOf(first.requests[0]).sort()).toEqual(["bash", "edit", "read", "write"]);
  });

  test("a tool added between turns is offered with its exact schema, and runs", async () => {
    await scene.ask("Hello", say("Hi"));
    const description = `${"Finds a ticket. ".repeat(400)}The end.`;
    await scene.probe("addTools", [{ name: "ticket", description, parameters: TICKET }]);
    await scene.probe("activate", ["read", "ticket"]);
    const { requests } = await scene.ask(
      "Find it",
      reply(toolCall("ticket", { id: 7, labels: ["bug"] })),
      say("Found"),
    );
    expect(namesOf(requests[0]).sort()).toEqual(["read", "ticket"]);
    const offered = offeredTools(requests[0].body).find(({ name }) => name.endsWith("ticket"));
    expect([offered.description, offered.input_schema]).toEqual([description, TICKET]);
    expect(resultsOf(requests[1])).toEqual(['["ticket",{"id":7,"labels":["bug"]}]']);
  });

  test("parallel calls that finish out of order keep their own results", slowOnCli(place), async () => {
    const step = (id) => toolCall("bash", { command: `${awaitFile(id)}; echo result-${id}` }, id);
    const { requests, events } = await scene.during(
      async () => {
        await scene.begin("Run three", ({ type }) => type === "tool_execution_start");
        for (const id of ["c", "a", "b"]) {
          scene.box.write(id, "");
          await scene.pi.waitFor(({ type, toolCallId }) => type === "tool_execution_end" && toolCallId === id);
        }
      },
      reply(step("a"), step("b"), step("c")),
      say("Done"),
    );
    expect(eventsOf(events, "tool_execution_end").map(({ toolCallId }) => toolCallId)).toEqual(["c", "a", "b"]);
    expect(blocksOf(requests[1], "tool_result").map((block) => block.tool_use_id)).toEqual(["a", "b", "c"]);
    expect(resultsOf(requests[1])).toEqual(["result-a", "result-b", "result-c"]);
  });

  test("any name, id or schema that pi allows reaches the model and comes back to the right tool", async () => {
    const names = [
      "a.b",
      "a_b",
      "A_B",
      "a b",
      "mcp__pi__read",
      "caf\u00e9",
      `${"x".repeat(80)}1`,
      `${"x".repeat(80)}2`,
    ];
    const choice = { anyOf: ["id", "url"].map((key) => ({ type: "object", required: [key] })) };
    const tools = [...names.map((name) => ({ name })), { name: "either", parameters: choice }];
    await scene.probe(
      "addTools",
      tools.map((tool, at) => ({ ...tool, description: `Tool ${at}` })),
    );
    const first = await scene.ask("Hello", say("Hi"));
    const offered = offeredTools(first.requests[0].body);
    expect(offered).toHaveLength(4 + tools.length);
    const calls = tools.map(({ parameters }, at) => {
      const { name } = offered.find(({ description }) => description === `Tool ${at}`);
      return toolCall(name, parameters ? { input: { id: 1 } } : {}, { verbatim: true, id: `call.${at}|fc` });
    });
    const { requests } = await scene.ask("Call them all", reply(...calls), say("Done"));
    const expected = [...names.map((name) => [name, {}]), ["either", { id: 1 }]];
    expect(resultsOf(requests[1]).map((result) => JSON.parse(result))).toEqual(expected);
    expect(blocksOf(requests[1], "tool_use").map(({ name }) => name)).toEqual(calls.map(({ name }) => name));
  });

  test("a large tool result arrives whole", slowOnCli(place), async () => {
    const large = `${"A line of output.\n".repeat(6000)}The end.`;
    await scene.probe("addTools", [{ name: "flood", content: [{ type: "text", text: large }] }]);
    const { requests } = await scene.ask("Go", reply(toolCall("flood", {})), say("Done"));
    expect(resultsOf(requests[1])[0] === large).toBe(true);
  });

  test("the result of a failed or unknown tool is marked as an error", slowOnCli(place), async () => {
    const calls = [...["echo fine", "exit 3"].map((command) => toolCall("bash", { command })), toolCall("nothing", {})];
    const { requests } = await scene.ask("Go", reply(...calls), say("Done"));
    const [, ...failed] = resultsOf(requests[1]);
    expect(failed).toEqual([expect.stringContaining("code 3"), expect.stringContaining("not found")]);
    expect(blocksOf(requests[1], "tool_result").map((block) => Boolean(block.is_error))).toEqual([false, true, true]);
  });

  test("a call in Claude's dialect or under a bare name is translated and runs once", slowOnCli(place), async () => {
    const calls = [
      call("Bash", { command: "echo x >> dialect", timeout: 30_000, description: "Count" }),
      call("bash", { command: "echo x >> bare" }),
      call("Read", { file_path: "b.txt" }),
      call("Write", { file_path: "c.txt", content: "three" }),
      toolCall("edit", { file_path: "a.txt", old_string: "one", new_string: "one more" }),
    ];
    const turn = await scene.ask("Work", reply(...calls), say("Done"));
    expect(ran(turn)).toEqual([
      ["bash", { command: "echo x >> dialect", timeout: 30 }],
      ["bash", { command: "echo x >> bare" }],
      ["read", { path: "b.txt" }],
      ["write", { path: "c.txt", content: "three" }],
      ["edit", { path: "a.txt", edits: [{ oldText: "one", newText: "one more" }] }],
    ]);
    expect(["dialect", "bare", "c.txt", "a.txt"].map(scene.box.read)).toEqual(["x\n", "x\n", "three", "one more\n"]);
    const offered = offeredTools(turn.requests[1].body).map(({ name }) => name);
    for (const { name } of blocksOf(turn.requests[1], "tool_use")) expect(offered).toContain(name);
  });

  test("replace_all changes nothing, and comes back as an error that says what to use", slowOnCli(place), async () => {
    const input = { file_path: "b.txt", old_string: "two", new_string: "2", replace_all: true };
    const { requests } = await scene.ask("Edit", reply(call("Edit", input), toolCall("edit", input)), say("Done"));
    expect(resultsOf(requests[1])).toEqual([expect.stringMatching(REPLACE_ALL), expect.stringMatching(REPLACE_ALL)]);
    expect(blocksOf(requests[1], "tool_result")).toMatchObject([{ is_error: true }, { is_error: true }]);
    expect(blocksOf(requests[1], "tool_use")).toMatchObject([{ input }, { input }]);
    expect(scene.box.read("b.txt")).toBe("two two\n");
  });
});

describe.each(onlyOn(ON_CLI, NEW_HOST))("$name", (place) => {
  test("the first request waits for a slow tool listing", { tags: "slow" }, async () => {
    const scene = await startScene(place, {
      config: { cli: { command: "~/slow-claude", prewarm: false } },
      env: { PI_CLAUDE_COMMAND: undefined },
      prepare(box) {
        const script = `#!/bin/sh\nexec node "${fixture("slow-listing.ts")}" "${CLAUDE_PATH}" "$@"\n`;
        chmodSync(box.write(join(box.home, "slow-claude"), script), 0o755);
      },
    });
    const { requests } = await scene.ask("Hello", say("Hi"));
    expect(namesOf(requests[0]).sort()).toEqual(["bash", "edit", "read", "write"]);
  });

  test("if the CLI withholds pi's tools, the turn fails before any request", async () => {
    const prepare = (box) => box.write(join(box.home, ".claude/settings.json"), '{"permissions":{"deny":["mcp__pi"]}}');
    const scene = await startScene(place, { prepare });
    const { replies } = await scene.ask("Hello");
    await scene.pi.close();
    scene.expectCount();
    expect(replies).toMatchObject([{ stopReason: "error", errorMessage: expect.stringContaining("permissions.deny") }]);
  });
});
