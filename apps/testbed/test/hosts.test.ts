import { startModelServer } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { BUN_HOST, createSandbox, NEW_HOST, OLD_HOST, PREVIOUS_HOST, startPi } from "../src/index.ts";

const EXTENSION = `import * as ai from "@mariozechner/pi-ai";
import { VERSION } from "@mariozechner/pi-coding-agent";
export default function (pi) {
  pi.registerCommand("versions", {
    handler: async (_args, ctx) => ctx.ui.notify(JSON.stringify({ pi: VERSION, ai: ai.PI_AI_VERSION })),
  });
}`;

test.for([OLD_HOST, PREVIOUS_HOST, NEW_HOST, BUN_HOST])(
  "$name is the pi that its name says, and hands an extension its own pi-ai",
  async (host) => {
    await using server = await startModelServer();
    await using box = await createSandbox({ server });
    await using pi = await startPi(box, host, { provider: "anthropic", extensions: [box.write("ask.ts", EXTENSION)] });
    await pi.prompt("/versions");
    const versions = JSON.parse(pi.notices[0]);
    expect(versions.pi.split(".", 2).join(".")).toBe(host.name.split("-")[1]);
    // The old pi-ai does not state its version.
    expect(versions.ai).toBe(host === OLD_HOST ? undefined : versions.pi);
  },
);
