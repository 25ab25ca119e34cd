import { once } from "node:events";
import type { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { type MessageReply, startModelServer } from "@pi-claude/model-server";
import { createSandbox, NEW_HOST, runPi, type Sandbox } from "@pi-claude/testbed";
import { Screen } from "./screen.ts";
import { showEvent, showOutput, testSummary } from "./show-event.ts";
import { PROJECT, PROMPT, TEST_ARGS } from "./story.ts";

/** Resolves with whether the project's test failed before pi ran and passed after. */
export async function runDemo(out: Writable, replies: readonly MessageReply[], signal?: AbortSignal): Promise<boolean> {
  const screen = new Screen(out);
  await using server = await startModelServer();
  await using box = await createSandbox({ server, plan: true, files: PROJECT });
  server.reply(...replies);

  screen.line();
  screen.line("pi-claude demo", "bold");
  screen.paragraph(
    `The model's replies are scripted, the plan login is made up, and every request ends at a server on this machine,
    so no account is used. The rest is real: ${NEW_HOST.name.replace("-", " ")}, the claude program, the tools
    and the test, in a temporary project.`,
  );
  screen.line();

  const passedBefore = await runTest(box, screen, "Before");
  screen.line(`$ pi --provider claude "${PROMPT}"`, "bold");
  screen.line();
  const pi = await runPi(box, NEW_HOST, ["--mode", "json", PROMPT], {
    timeoutMs: 120_000,
    onEvent: (event) => showEvent(screen, event),
  });
  if (pi.code !== 0) screen.paragraph(pi.stderr, "red");
  screen.line();
  signal?.throwIfAborted();
  const passedAfter = await runTest(box, screen, "After");

  const fixed = !passedBefore && passedAfter && pi.code === 0;
  if (fixed)
    screen.line(`The test failed before and passes now, after ${server.requests.length} model requests.`, "green");
  else screen.line("The demo failed: pi did not fix the test.", "red");
  return fixed;
}

async function runTest(box: Sandbox, screen: Screen, when: string): Promise<boolean> {
  screen.line(`${when}: node --test`, "bold");
  const child = box.spawn("node", TEST_ARGS);
  const [report, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  showOutput(screen, testSummary(report));
  return code === 0;
}
