import { readdirSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  createAgentSession,
  DefaultResourceLoader,
  type ExtensionAPI,
  type ExtensionContext,
  getAgentDir,
  SessionManager,
} from "@mariozechner/pi-coding-agent";

export interface SubagentOrder {
  /** A `borrowing` one uses its parent's models. The others load the extension again. */
  kind: "borrowing" | "separate" | "interrupted";
  task: string;
  extension: string;
}

/** A pi extension for the things that pi's RPC mode cannot do. */
export default function companion(pi: ExtensionAPI): void {
  pi.registerCommand("back", {
    async handler(_args, ctx) {
      const answers = ctx.sessionManager
        .getBranch()
        .filter(
          (entry) => entry.type === "message" && "stopReason" in entry.message && entry.message.stopReason === "stop",
        );
      const target = answers.at(-2);
      if (target) await ctx.navigateTree(target.id, { summarize: false });
    },
  });
  pi.registerCommand("subagent", {
    async handler(args, ctx) {
      ctx.ui.notify(await runSubagent(JSON.parse(args), ctx).catch(String));
    },
  });
  pi.registerCommand("vitals", {
    async handler(_args, ctx) {
      setFlagsFromString("--expose-gc");
      runInNewContext("gc")();
      const { heapUsed, external } = process.memoryUsage();
      ctx.ui.notify(JSON.stringify({ bytes: heapUsed + external, descriptors: readdirSync("/proc/self/fd").length }));
    },
  });
}

/** Ends the subagent as pi's manual says, with `dispose()`, which sends no event. Resolves with what it had said. */
async function runSubagent({ kind, task, extension }: SubagentOrder, ctx: ExtensionContext): Promise<string> {
  const place = { cwd: ctx.cwd, agentDir: getAgentDir() };
  const borrows = kind === "borrowing";
  const resourceLoader = new DefaultResourceLoader({ ...place, additionalExtensionPaths: borrows ? [] : [extension] });
  await resourceLoader.reload();
  const { modelRegistry, model } = ctx;
  // Each host has its own name for this option.
  const models = borrows ? { modelRegistry, modelRuntime: Reflect.get(modelRegistry, "runtime") } : {};
  const sessionManager = SessionManager.inMemory(ctx.cwd);
  const { session } = await createAgentSession({ ...place, ...models, model, resourceLoader, sessionManager });
  try {
    if (!borrows) await session.bindExtensions({});
    return await new Promise((resolve, reject) => {
      session.subscribe((event) => {
        const update = event.type === "message_update" ? event.assistantMessageEvent : undefined;
        if (kind === "interrupted" && update?.type === "text_end") resolve(update.content);
      });
      const answer = (): string => session.getLastAssistantText() ?? JSON.stringify(session.messages.at(-1));
      session.prompt(task).then(() => resolve(answer()), reject);
    });
  } finally {
    session.dispose();
  }
}
