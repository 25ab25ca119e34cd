import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { FURTHER_TOOLS } from "./day.ts";
import { marked } from "./facts.ts";

/** The tools and commands that a day needs, on either provider. */
export default function day(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "fetch_text",
    label: "fetch_text",
    description: "Gives a text of the size asked for",
    parameters: { type: "object", properties: {} },
    async execute(_id, { name, bytes, filler, image, hangs }, signal) {
      if (hangs && !signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
      const images = image ? [{ type: "image", mimeType: "image/png", data: image }] : [];
      return { content: [{ type: "text", text: marked(`result${name}`, bytes, filler) }, ...images], details: {} };
    },
  });
  for (const name of FURTHER_TOOLS) {
    pi.registerTool({
      name,
      label: name,
      description: `fact-${name}-head`,
      parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [], details: {} }),
    });
  }

  const actions = {
    tools: (names) => pi.setActiveTools(["read", "fetch_text", ...names]),
    note: (content) => pi.sendMessage({ customType: "note", content, display: false }, { deliverAs: "nextTurn" }),
    reload: (_input, ctx) => ctx.reload(),
    /** Goes back to the last finished reply but two. */
    branch(summarize, ctx) {
      const ends = ctx.sessionManager.getBranch().filter(({ message }) => message?.stopReason === "stop");
      return ends.length >= 3 && ctx.navigateTree(ends.at(-3).id, { summarize });
    },
  };
  pi.registerCommand("day", {
    async handler(args, ctx) {
      const [name, input] = JSON.parse(args);
      await actions[name](input, ctx);
    },
  });
}
