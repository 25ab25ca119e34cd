import { join } from "node:path";
import {
  png,
  type RecordedRequest,
  type Reply,
  reply,
  startModelServer,
  text,
  thinking,
  toolCall,
} from "@pi-claude/model-server";
import {
  createSandbox,
  NEW_HOST,
  type PiImage,
  type PiSession,
  REPO_ROOT,
  startPi,
  zonesRoundMidnight,
} from "@pi-claude/testbed";
import { onPlan } from "../fixtures/plan-replies.ts";

const MODEL = "claude-opus-5-5";
export const IMAGE = { mimeType: "image/png", data: png() };
export const LONG_TOOL = { name: "manual", description: `${"Looks a word up. ".repeat(300)}That is all.` };
export const LATE_TOOL = { name: "late", description: `${"Comes in mid-conversation. ".repeat(200)}The end.` };
export const NOTES = "The key is under the mat.";
export const NEW_PROMPT = "From now on, answer in verse.";

/** One prompt of the scenario, and all that followed from it. */
export interface Step {
  name: string;
  prompt: string;
  /** How many replies the model had for it. */
  scripted: number;
  /** Every request that reached the model server, whichever model it asked for. */
  requests: RecordedRequest[];
  /** The stop reason or the error of each reply, as pi got it. */
  endings: string[];
}

export interface Played {
  steps: Step[];
  notices: string[];
}

/** Plays one conversation on a made-up plan, with the current pi and the `claude` program at this path. */
export async function play(command: string): Promise<Played> {
  const queue: Reply[] = [];
  // A request for another model gets an answer too, so that the CLI goes on as it would for a user.
  const script = ({ body }) => (body.model === MODEL ? queue.shift() : reply(text('{"title":"A title"}')));
  await using server = await startModelServer({ script });
  const files = { ".git/HEAD": "ref: refs/heads/main\n", "notes.txt": NOTES };
  await using box = await createSandbox({ server, files, env: { PI_CLAUDE_COMMAND: command } });
  const played: Played = { steps: [], notices: [] };
  const [today, tomorrow] = zonesRoundMidnight();
  let pi: PiSession;

  async function start(TZ: string): Promise<void> {
    const extensions = [REPO_ROOT, join(import.meta.dirname, "../fixtures/probe.ts")];
    const args = ["--thinking", "medium", "--continue"];
    pi = await startPi(box, NEW_HOST, { model: MODEL, extensions, args, env: { TZ } });
    await probe("addTools", [LONG_TOOL]);
  }

  async function stop(): Promise<void> {
    await pi.close();
    played.notices.push(...pi.notices);
  }

  async function probe(action: string, input: unknown): Promise<void> {
    await pi.prompt(`/probe ${JSON.stringify([action, input])}`);
  }

  async function ask(name: string, replies: Parameters<typeof reply>[], images?: PiImage[]): Promise<void> {
    const prompt = `Now we come to ${name}, which is step ${played.steps.length + 1} of our work.`;
    const from = server.requests.length;
    queue.splice(0, queue.length, ...replies.map((parts) => reply(thinking(`On ${name}.`), ...parts, onPlan(0.1))));
    const endings = (await pi.prompt(prompt, images))
      .filter(({ type, message }) => type === "message_end" && message.role === "assistant")
      .map(({ message }) => message.errorMessage ?? message.stopReason);
    played.steps.push({ name, prompt, scripted: replies.length, requests: server.requests.slice(from), endings });
  }

  const done = [text("Done.")];
  await start(today);
  await ask("a tool loop", [[toolCall("read", { path: "notes.txt" })], done]);
  await ask("an image", [done], [IMAGE]);
  await ask("a cut reply", [[text("This is cut"), { stopReason: "max_tokens", usage: { output_tokens: 128_000 } }]]);
  await stop();
  await start(today);
  await ask("a restart", [done]);
  await probe("addTools", [LATE_TOOL]);
  await ask("a new tool", [[toolCall(LATE_TOOL.name, {})], done]);
  box.write("AGENTS.md", NEW_PROMPT);
  await pi.prompt("/probe-reload");
  await probe("addTools", [LONG_TOOL, LATE_TOOL]);
  await ask("a new prompt", [done]);
  await stop();
  await start(tomorrow);
  await probe("addTools", [LATE_TOOL]);
  await ask("a new day", [done]);
  await stop();

  // A request can also come between two prompts, or after the last.
  const counted = new Set(played.steps.flatMap(({ requests }) => requests));
  played.steps.at(-1).requests.push(...server.requests.filter((request) => !counted.has(request)));
  return played;
}
