import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type RecordedRequest, reply, startModelServer, text, toolCall } from "@pi-claude/model-server";
import { createSandbox, type Host, type Sandbox, type SandboxOptions, startPi } from "@pi-claude/testbed";

/** A home and a project. In a path, `~/` is the home. Any other path starts at the sandbox's working folder. */
export interface World {
  /** An object is written as JSON. `{{home}}` and `{{work}}` in a file become those two folders. */
  files: Record<string, string | object>;
  /** From each link to its target. */
  links?: Record<string, string>;
  /** Where both programs start. */
  cwd?: string;
  managed?: SandboxOptions["managed"];
}

/** What the user types. The model then reads these files, one a request, and answers. */
export interface Step {
  prompt: string;
  reads?: string[];
}

/** What one program made of the steps. */
export interface Play {
  /** The names that a user can type after a slash, the program's own too. */
  listed: string[];
  /** For each step, its model requests. */
  requests: RecordedRequest[][];
}

export interface Options {
  args?: string[];
  env?: Record<string, string>;
  /**
   * For what a program loads in the background. While this holds for the request that follows `reads` reads of a step,
   * the model makes a call that touches no file, for up to `PATIENCE_MS`.
   */
  isBehind?: (request: RecordedRequest, reads: number) => boolean;
}

export type Stage = Awaited<ReturnType<typeof openStage>>;

const CLI_FLAGS = `-p --input-format stream-json --output-format stream-json --verbose --model claude-sonnet-4-6
--permission-prompt-tool stdio`.split(/\s/);
const CLI_ENV = { ENABLE_TOOL_SEARCH: "false", CLAUDE_CODE_TOTAL_TOKENS_REMINDER: "off" };
const PATIENCE_MS = 10_000;
const ALL = {
  instructions: true,
  skills: true,
  commands: true,
  permissions: true,
  hooks: true,
  plugins: true,
  memory: true,
};

/** One sandbox for both programs, so that paths can be compared. In both, the user declines whatever is asked. */
export async function openStage(world: World, host: Host, carryOver: object = ALL) {
  const server = await startModelServer();
  const box = await createSandbox({
    server,
    managed: world.managed,
    config: { transport: "oauth", carryOver },
    settings: { defaultProjectTrust: "always" },
  });
  const cwd = resolve(box.cwd, world.cwd ?? ".");
  build(box, world);
  mkdirSync(cwd, { recursive: true });

  /** Runs the steps one by one through `send`, which resolves when the program has answered. */
  async function play(
    steps: Step[],
    read: (path: string) => ReturnType<typeof toolCall>,
    send: (prompt: string) => Promise<unknown>,
    isBehind?: Options["isBehind"],
  ) {
    const requests: RecordedRequest[][] = [];
    for (const { prompt, reads = [] } of steps) {
      const from = server.requests.length;
      let [done, readAt] = [0, 0];
      server.script = (request) => {
        const isPatient = done > 0 && performance.now() - readAt < PATIENCE_MS;
        if (isPatient && isBehind?.(request, done)) return reply(toolCall("idle", {}), { delayMs: 200 });
        readAt = performance.now();
        return reply(done < reads.length ? read(resolve(cwd, reads[done++])) : text("Done."));
      };
      await send(prompt);
      requests.push(server.requests.slice(from));
    }
    return requests;
  }

  /** `frames` is all that the CLI printed. */
  async function cli(steps: Step[], { args = [], env, isBehind }: Options = {}) {
    const child = box.spawn(box.claude, [...CLI_FLAGS, ...args], { env: { ...CLI_ENV, ...env }, cwd });
    // A write to a CLI that has died fails here, but it is the exit that explains why.
    child.stdin.on("error", () => {});
    const closed = once(child, "close");
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const write = (frame: object) => child.stdin.write(`${JSON.stringify(frame)}\n`);
    const frames = [];
    async function until(isLast: (frame) => boolean) {
      for (;;) {
        const { value } = await lines.next();
        if (value === undefined) throw new Error(`The CLI ended. Its stderr: ${child.stderr.read()}`);
        const frame = JSON.parse(value);
        frames.push(frame);
        if (frame.request?.subtype === "can_use_tool") {
          const response = { behavior: "deny", message: "No." };
          write({ type: "control_response", response: { subtype: "success", request_id: frame.request_id, response } });
        }
        if (isLast(frame)) return frame;
      }
    }
    write({ type: "control_request", request_id: "start", request: { subtype: "initialize" } });
    const { commands } = (await until((frame) => frame.response?.request_id === "start")).response.response;
    const requests = await play(
      steps,
      (file_path) => toolCall("Read", { file_path }),
      (content) => {
        write({ type: "user", message: { role: "user", content } });
        return until(({ type }) => type === "result");
      },
      isBehind,
    );
    child.stdin.end();
    await closed;
    return { listed: commands.map(({ name }) => name), requests, frames } satisfies Play & { frames: unknown };
  }

  /** `questions` are the dialogs that pi opened. */
  async function pi(steps: Step[], { args, env }: Omit<Options, "isBehind"> = {}) {
    const questions = [];
    const onDialog = (question) => {
      questions.push(question);
      return { confirmed: false };
    };
    await using session = await startPi(box, host, { cwd, args, env, keepUpdates: false, onDialog });
    const { commands } = await session.send({ type: "get_commands" });
    const requests = await play(
      steps,
      (path) => toolCall("read", { path }),
      (prompt) => session.prompt(prompt),
    );
    return { listed: commands.map(({ name }) => name), requests, questions, notices: [...session.notices] };
  }

  async function close(): Promise<void> {
    await box.close();
    await server.close();
  }
  return { server, box, cwd, cli, pi, [Symbol.asyncDispose]: close };
}

function build(box: Sandbox, { files, links = {} }: World): void {
  const pathOf = (path: string): string => resolve(box.cwd, path.replace(/^~(?=\/)/, box.home));
  for (const [path, content] of Object.entries(files)) {
    const written = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    box.write(pathOf(path), written.replaceAll("{{home}}", box.home).replaceAll("{{work}}", box.cwd));
  }
  for (const [link, target] of Object.entries(links)) {
    mkdirSync(dirname(pathOf(link)), { recursive: true });
    symlinkSync(pathOf(target), pathOf(link));
  }
}
