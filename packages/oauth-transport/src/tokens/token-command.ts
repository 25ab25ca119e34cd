import { type ExecFileException, execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { isBearerToken, renewalTime } from "../login/credential.ts";
import type { Env } from "../settings.ts";
import type { IssuedToken } from "./cached-token.ts";

const TIMEOUT_S = 60;
const MAX_OUTPUT_KIB = 64;

/** Neither the arguments nor the output reach an error: either may hold a secret. */
export async function runTokenCommand(
  [program = "", ...args]: string[],
  env: Env,
  signal: AbortSignal,
): Promise<IssuedToken> {
  const fail = (problem: string): ClaudeError =>
    new ClaudeError("signed_out", `oauth.tokenCommand (${program.split(" ")[0]}) ${problem}.`);
  const limits = { timeout: TIMEOUT_S * 1000, maxBuffer: MAX_OUTPUT_KIB * 1024, killSignal: "SIGKILL" } as const;
  // Not in the project, whose files could stand in for the program or configure it.
  const run = promisify(execFile)(program, args, { ...limits, cwd: homedir(), env, signal, windowsHide: true });
  run.child.stdin?.end();
  const { stdout } = await run.catch((error: ExecFileException) => {
    throw fail(describeFailure(error));
  });
  const token = stdout.trim();
  if (!isBearerToken(token) || token.startsWith("{")) throw fail("must print a bearer token and nothing else");
  const expiry = jwtExpiry(token);
  if (expiry === undefined) return { token, renewAt: Number.POSITIVE_INFINITY, expiresAt: Number.POSITIVE_INFINITY };
  return { token, renewAt: renewalTime(expiry - Date.now()), expiresAt: expiry };
}

function describeFailure({ code, killed, signal }: ExecFileException): string {
  if (code === "ENOENT") return "was not found. The setting is a list: the program, then each argument";
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return `printed more than ${MAX_OUTPUT_KIB} KiB`;
  if (killed) return `did not finish in ${TIMEOUT_S} s`;
  return `failed (${typeof code === "number" ? `exit code ${code}` : (code ?? signal)}). Run it in a terminal to see why`;
}

/** An opaque token tells nothing of its expiry, and serves until the server turns it down. */
function jwtExpiry(token: string): number | undefined {
  try {
    const { exp } = JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
    return typeof exp === "number" ? exp * 1000 : undefined;
  } catch {
    return undefined;
  }
}
