import { digestOf } from "../config/approvals.ts";

/** The API's 64 characters, less the prefix that a transport may add. */
const MAX_LENGTH = 64 - "mcp__pi__".length;
const MIN_SERVER_LENGTH = 10;
const PLAIN_SERVER = /^[a-zA-Z0-9-]+(?:_[a-zA-Z0-9-]+)*$/;
const ILLEGAL = /[^\w-]/g;

/** `mcp__<server>__<tool>`, as in Claude Code and pi. A name that must change gets a hash, and depends on no other. */
export function toolName(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`;
  if (name.length <= MAX_LENGTH && PLAIN_SERVER.test(server) && name.search(ILLEGAL) < 0) return name;
  const suffix = `_${digestOf(JSON.stringify([server, tool])).slice(0, 8)}`;
  const room = MAX_LENGTH - suffix.length;
  // The tool's part says more to the model, so the server's is cut first.
  const shortServer = server.slice(0, Math.max(MIN_SERVER_LENGTH, room - `mcp____${tool}`.length));
  return `mcp__${shortServer}__${tool}`.replace(ILLEGAL, "_").slice(0, room) + suffix;
}
