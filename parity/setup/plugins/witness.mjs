// A hook or an MCP server that records how it was started: witness.mjs hook|server <label> [more arguments]
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [role, ...args] = process.argv.slice(2);
const variables = Object.entries(process.env).filter(([name]) =>
  /^(CLAUDE_PLUGIN_|CLAUDE_PROJECT_DIR|GIVEN)/.test(name),
);
const record = { role, args, cwd: process.cwd(), env: Object.fromEntries(variables.sort()) };
appendFileSync(`${process.env.HOME}/log`, `${JSON.stringify(record)}\n`);

for await (const line of role === "server" ? createInterface({ input: process.stdin }) : []) {
  const { id, method, params } = JSON.parse(line);
  const serverInfo = { name: "witness", version: "1" };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    "tools/list": { tools: [{ name: "ask", description: "Answers.", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: `Answered by ${args[0]}.` }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "No such method" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
