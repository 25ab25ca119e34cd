import { randomUUID } from "node:crypto";
import { startModelServer } from "@pi-claude/model-server";
import { createSandbox } from "@pi-claude/testbed";
import { encodeFrame, readFrames } from "@pi-claude/wire-protocol";
import { onTestFinished } from "vitest";

const FLAGS = `-p --input-format stream-json --output-format stream-json --verbose --include-partial-messages
--max-turns 1 --permission-prompt-tool stdio --setting-sources user
--session-mirror --system-prompt-snapshot off`.split(/\s/);

const ENV = {
  CLAUDE_CODE_MAX_RETRIES: "0",
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
  CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH: "1000000",
  CLAUDE_CODE_TOTAL_TOKENS_REMINDER: "off",
  DISABLE_COMPACT: "1",
  ENABLE_TOOL_SEARCH: "false",
};

const DENY = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny" } };

export const HI = [{ type: "text", text: "Hi" }];
export const asked = (content) => ({ type: "user", message: { role: "user", content } });
export const answered = (content) => ({
  type: "assistant",
  message: { type: "message", role: "assistant", id: "msg_1", model: "claude-sonnet-4-6", content },
});

export async function stage({ server: serverOptions, ...options } = {}) {
  const server = await startModelServer(serverOptions);
  const box = await createSandbox({ server, ...options });
  onTestFinished(async () => {
    await box.close();
    await server.close();
  });
  return { server, box };
}

/** Speaks to the CLI with none of the transport's code, so that a failure here is a change in the CLI. */
export async function bareCli(
  box,
  { model = "claude-sonnet-4-6", builtins = "", tools, history, args = ["--safe-mode"], env } = {},
) {
  const flags = [...FLAGS, `--model=${model}`, "--tools", builtins, ...args];
  flags.push("--system-prompt-file", box.write(`${box.tmp}/prompt.txt`, "The prompt."));
  if (history) flags.push(...resume(box, history));
  const child = box.spawn(box.claude, flags, { env: { ...ENV, ...env } });
  child.stdin.on("error", () => {});
  const reader = readFrames(child.stdout);
  const frames = [];
  const send = (frame) => child.stdin.write(encodeFrame(frame));

  function answer({ subtype, message }) {
    if (subtype === "hook_callback") return DENY;
    if (subtype === "can_use_tool") return { behavior: "deny", message: "No." };
    const { id = 0, method, params } = message;
    const hello = { ...params, capabilities: { tools: {} }, serverInfo: { name: "pi", version: "1" } };
    return {
      mcp_response: { jsonrpc: "2.0", id, result: { initialize: hello, "tools/list": { tools } }[method] ?? {} },
    };
  }

  async function until(found) {
    for (;;) {
      const { value: frame } = await reader.next();
      if (!frame) throw new Error(`The CLI ended. Its stderr: ${child.stderr.read()}`);
      frames.push(frame);
      if (frame.type === "control_request") {
        const response = { subtype: "success", request_id: frame.request_id, response: answer(frame.request) };
        send({ type: "control_response", response });
      }
      if (found(frame)) return frame;
    }
  }

  const post = (request, request_id = randomUUID()) => send({ type: "control_request", request_id, request });
  async function ask(request) {
    const id = randomUUID();
    post(request, id);
    return (await until((frame) => frame.response?.request_id === id)).response.response;
  }

  const hooks = { PreToolUse: [{ hookCallbackIds: ["deny"] }] };
  const handshake = await ask({ subtype: "initialize", sdkMcpServers: tools ? ["pi"] : [], hooks });
  const isListing = (frame) => frame.request?.message?.method === "tools/list";
  if (tools && !frames.some(isListing)) await until(isListing);

  const say = (content) => send({ type: "user", message: { role: "user", content }, client_composed: true });
  const result = () => until(({ type }) => type === "result");
  function turn(content) {
    say(content);
    return result();
  }
  return { child, frames, handshake, send, post, ask, until, say, result, turn };
}

function resume(box, history) {
  const sessionId = randomUUID();
  const ids = history.map(() => randomUUID());
  const timestamp = new Date().toISOString();
  const lines = history.map((entry, at) => ({
    ...entry,
    uuid: ids[at],
    parentUuid: ids[at - 1] ?? null,
    sessionId,
    timestamp,
  }));
  const file = box.write(`${box.tmp}/${sessionId}.jsonl`, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return ["--resume", file, "--resume-session-at", ids.at(-1)];
}
