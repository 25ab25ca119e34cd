import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reply, requestText, text, thinking, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT } from "@pi-claude/testbed";
import { expect } from "vitest";

const MANUAL = readFileSync(join(REPO_ROOT, "docs/gateways.md"), "utf8");

/** The JSON blocks and `export` lines under a heading of the manual, so that the tests run what users copy. */
export function recipe(heading, gatewayUrl = "") {
  const section = MANUAL.split(/^##+ /m).find((part) => part.startsWith(`${heading}\n`));
  const filled = section.replaceAll("https://gateway.example.com", gatewayUrl);
  return {
    json: [...filled.matchAll(/```json\n(.*?)```/gs)].map(([, block]) => JSON.parse(block)),
    env: Object.fromEntries([...filled.matchAll(/^export (\w+)=(\S+)/gm)].map(([, name, value]) => [name, value])),
  };
}

/** Each reply to a prompt, as its error or its text. */
export async function ask(pi, prompt = "Hello") {
  const events = await pi.prompt(prompt);
  return events
    .filter(({ type, message }) => type === "message_end" && message.role === "assistant")
    .map(({ message }) => message.errorMessage ?? message.content.map((block) => block.text ?? "").join(""));
}

/** Two requests: the second holds the tool's result and the signed thinking, and reads the first from the cache. */
export async function expectToolLoop(pi, server) {
  const from = server.requests.length;
  server.reply(
    reply(thinking("A sum."), text("Adding."), toolCall("bash", { command: "echo sum=$((40 + 2))" })),
    reply(text("It is 42.")),
  );
  expect(await ask(pi, "Add.")).toEqual(["Adding.", "It is 42."]);
  const requests = server.requests.slice(from);
  expect(requests.map(({ refusal }) => refusal)).toEqual([undefined, undefined]);
  expect(requestText(requests[1])).toContain("sum=42");
  expect(JSON.stringify(requests[1].body.messages)).toContain('"signature"');
  expect(requests[1].usage.cache_read_input_tokens).toBeGreaterThanOrEqual(
    requests[0].usage.cache_creation_input_tokens,
  );
  return requests;
}

export async function claudeModels(pi) {
  const { models } = await pi.send({ type: "get_available_models" });
  return models.filter(({ provider }) => provider === "claude");
}
