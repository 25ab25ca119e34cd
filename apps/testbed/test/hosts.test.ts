import { startModelServer } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { createSandbox, HOST, OLD_HOST, startPi } from "../src/index.ts";

const EXTENSION = `import * as ai from "@mariozechner/pi-ai";
import { VERSION } from "@mariozechner/pi-coding-agent";
export default function (pi) {
  pi.registerCommand("versions", {
    handler: async (_args, ctx) => ctx.ui.notify(JSON.stringify({ pi: VERSION, ai: ai.PI_AI_VERSION })),
  });
}`;

test("the host is the pi that the project is named after, and hands an extension its own pi-ai", async ({ task }) => {
  await using server = await startModelServer();
  await using box = await createSandbox({ server });
  await using pi = await startPi(box, HOST, { provider: "anthropic", extensions: [box.write("ask.ts", EXTENSION)] });
  await pi.prompt("/versions");
  const versions = JSON.parse(pi.notices[0]);
  expect(versions.pi.split(".", 2).join(".")).toBe(task.file.projectName.split("-")[1]);
  // The old pi-ai does not state its version.
  expect(versions.ai).toBe(HOST === OLD_HOST ? undefined : versions.pi);
});
