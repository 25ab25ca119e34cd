import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { findProgram, mergeEnv, type Program, type Supervisor } from "@pi-claude/cli-transport/process";
import type { Env } from "../../setup.ts";
import { isWithheld } from "../config/parse-entry.ts";
import type { Endpoint, Problem } from "../types.ts";
import { ownFailure, ServerError } from "./explain.ts";

const MAX_MESSAGE_MIB = 32;
const FAREWELL_MS = 300;
const SHORTAGES = ["EMFILE", "ENFILE", "EAGAIN", "ENOMEM"];

type StdioEndpoint = Extract<Endpoint, { type: "stdio" }>;

/** The SDK's own stdio transport leaves a server running when pi is killed, and a wrapper's children at any exit. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why the program is not running. */
  problem: Problem | undefined;
  readonly #launch: () => Program;
  #program: Program | undefined;

  constructor({ command, args, env: own }: StdioEndpoint, cwd: string, inherited: Env, supervisor: Supervisor) {
    const passed = Object.entries(inherited).filter(([name]) => !isWithheld(name));
    const env = mergeEnv(Object.fromEntries(passed), own);
    this.#launch = () => {
      if (!existsSync(cwd))
        throw new ServerError({ detail: "Its folder does not exist.", remedy: 'Restore it, or check its "cwd".' });
      const path = findProgram(basename(command) === command ? command : resolve(cwd, command), env);
      if (path !== undefined) return supervisor.start(path, args, { cwd, env });
      throw new ServerError({
        detail: "Its program was not found.",
        remedy: 'Install it, or give its path as "command".',
      });
    };
  }

  /** May hold secrets. */
  get output(): string {
    return this.#program?.stderr ?? "";
  }

  async start(): Promise<void> {
    let program: Program;
    try {
      program = this.#launch();
      this.#program = program;
      program.hold(false);
    } catch (error) {
      this.problem = error instanceof ServerError ? error.problem : ownFailure(error);
      throw error;
    }
    const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MIB * 2 ** 20 });
    program.stdout.on("data", (chunk: Buffer) => this.#read(buffer, chunk));
    // The end of its output, and not its exit, comes after its last answer.
    program.stdout.once("close", () => void this.#ended(program));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#program?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    const program = this.#program;
    if (!program) return;
    program.stdin.end();
    await Promise.race([program.exited, sleep(FAREWELL_MS)]);
    await program.end();
  }

  #read(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      this.problem = { detail: `It sent a message over ${MAX_MESSAGE_MIB} MiB.`, remedy: "Ask it for less at once." };
      this.#program?.stdout.destroy();
      return;
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers log to stdout, and other clients let them.
      }
    }
  }

  async #ended(program: Program): Promise<void> {
    await this.close();
    const exit = await program.exited;
    if (exit.type !== "exited" && SHORTAGES.includes(exit.code ?? "")) this.problem ??= ownFailure(exit);
    const how = exit.type === "exited" ? `ended (${exit.signal ?? `code ${exit.code}`})` : `cannot run (${exit.code})`;
    this.problem ??= {
      detail: `Its program ${how}.`,
      remedy: "/claude mcp shows its last output.",
      pointsToCommand: true,
    };
    this.onclose?.();
  }
}
