import * as newAi from "@earendil-works/pi-ai/compat";
import * as oldAi from "@mariozechner/pi-ai";
import { startModelServer } from "@pi-claude/model-server";
import { createSandbox } from "@pi-claude/testbed";
import { onTestFinished } from "vitest";
import { createCliTransport } from "../src/index.ts";

export { newAi, oldAi };

export const READ = {
  name: "read",
  description: "Reads a file.",
  parameters: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
};

export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
export const IMAGE = { type: "image", mimeType: "image/png", data: PIXEL };

export function modelOf(id = "claude-sonnet-4-6", changes = {}) {
  return { ...newAi.getModel("anthropic", id), provider: "claude", api: "claude", contextWindow: 200_000, ...changes };
}

export const user = (content) => ({ role: "user", content, timestamp: 1 });

export function resultsFor(reply, content = [{ type: "text", text: "contents" }]) {
  return reply.content
    .filter(({ type }) => type === "toolCall")
    .map(({ id, name }) => ({ role: "toolResult", toolCallId: id, toolName: name, content, isError: false }));
}

export const EMPTY = { systemPrompt: "Be brief.", tools: [READ], messages: [] };

/** The sandbox's `claude` processes. */
export const clis = (box) => box.processes().filter(({ command }) => command.includes("--input-format"));

/** A transport to the pinned CLI, in a sandbox that ends with the test. Further keys are the sandbox's. */
export async function rig({ ai = oldAi, settings, options, server: limits, ...sandbox } = {}) {
  const server = await startModelServer(limits);
  const box = await createSandbox({ server, ...sandbox });
  const events = [];
  const transports = [];

  function connect(changes = {}, envChanges = {}, optionChanges = {}) {
    const transport = createCliTransport({
      ai,
      settings: { command: box.claude, ...settings, ...changes },
      env: { ...box.env, ...envChanges },
      cwd: box.cwd,
      stateDir: box.agentDir,
      onEvent: (event) => events.push(event),
      ...options,
      ...optionChanges,
    });
    transports.push(transport);
    const stream = (messages, { model = modelOf(), systemPrompt = "Be brief.", tools = [READ], ...options } = {}) =>
      transport.stream(model, { systemPrompt, tools, messages }, options);
    // Through JSON, as from a session file.
    const ask = async (...request) => JSON.parse(JSON.stringify(await stream(...request).result()));
    return { transport, stream, ask };
  }

  onTestFinished(async () => {
    await Promise.all(transports.map((transport) => transport.close()));
    await box.close();
    await server.close();
  });
  return {
    server,
    box,
    events,
    connect,
    ...connect(),
    /** For each request so far, whether a spare served it. */
    warmth: () => events.filter(({ step }) => step === "process").map(({ details }) => details.warm),
  };
}
