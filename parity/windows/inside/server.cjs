#!/usr/bin/env node
// An MCP server whose one tool tells how it was started. With STUBBORN set, it stays when its input ends, as many do.
const { createInterface } = require("node:readline");

const guarded = "NoDefaultCurrentDirectoryInExePath" in process.env;
const text = JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd(), guarded });
const RESULTS = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "lab", version: "1" } },
  "tools/list": { tools: [{ name: "about", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text }] },
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const answer = RESULTS[method] ? { result: RESULTS[method] } : { error: { code: -32601, message: "Unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});
if (process.env.STUBBORN) setInterval(() => {}, 1000);
