import {
  InsufficientScopeError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { fieldsOf } from "../../files/json.ts";
import { USE_PIS_CLIENT } from "../../pi-versions.ts";
import type { Problem } from "../types.ts";

/** Words a failure without its own message, which may quote an address, a header or a response. */
export function explain(error: unknown): Problem {
  const status = statusOf(error);
  if (status === 401 || status === 403) {
    return {
      detail: `It wants a sign-in (HTTP ${status}), and Claude Code's stored logins are not read.`,
      remedy: `Give it a valid token in "headers", or add it to pi's own MCP servers and sign in there.`,
      ...(status === 401 && { needs: "sign-in" }),
    };
  }
  if (refusesRevision(error)) {
    return {
      detail: "It speaks only a newer revision of MCP.",
      remedy: USE_PIS_CLIENT,
      needs: "newer revision",
    };
  }
  if (status && status >= 300) return { detail: `It answered HTTP ${status}.`, remedy: 'Check its "url" and "type".' };
  if (error instanceof ProtocolError) {
    return { detail: `It refused the request (MCP error ${error.code}).`, remedy: "Check it with claude mcp list." };
  }
  // Node gives the reason for a failed fetch as its cause. Bun gives it as a code, beside the address.
  const { cause, path } = fieldsOf(error);
  if (error instanceof SseError || (error instanceof TypeError && cause) || /^https?:/.test(String(path))) {
    const { code } = fieldsOf(error instanceof SseError ? cause : (cause ?? error));
    return { detail: `It cannot be reached${code ? ` (${code})` : ""}.`, remedy: 'Check that it runs at its "url".' };
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed) {
    return { detail: "The connection was lost.", remedy: "Check that it runs." };
  }
  if (error instanceof TypeError || error instanceof ReferenceError) return ownFailure(error);
  return { detail: "Its answer is not MCP that this client reads.", remedy: "Check it with claude mcp list." };
}

/** A failure on our side, for which the server is not to blame. */
export function ownFailure(error: unknown): Problem {
  const { code, name } = fieldsOf(error);
  return {
    detail: `pi-claude could not run it (${code ?? name}). The server is not at fault.`,
    remedy:
      "If open files, processes or the temporary folder ran out, free some and run /claude mcp restart. Otherwise report it.",
  };
}

function refusesRevision(error: unknown): boolean {
  const code = ProtocolErrorCode.UnsupportedProtocolVersion;
  if (error instanceof ProtocolError) return error.code === code;
  return error instanceof SdkHttpError && new RegExp(`"code":\\s*${code}`).test(String(fieldsOf(error.data).text));
}

export function statusOf(error: unknown): number | undefined {
  if (error instanceof UnauthorizedError) return 401;
  if (error instanceof InsufficientScopeError) return 403;
  if (error instanceof SdkHttpError) return error.status;
  if (error instanceof SseError) return error.code;
  // The SSE transport gives the status of a refused message only in words.
  return error instanceof Error
    ? Number(/^Error POSTing.*?HTTP (\d{3})/.exec(error.message)?.[1]) || undefined
    : undefined;
}

export function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

/** An error that `explain` must leave as it is. */
export class ServerError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}
