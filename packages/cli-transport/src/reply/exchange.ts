import { otherModelNotice } from "@pi-claude/pi-stream";
import { ClaudeError, type Handshake, namesImage } from "@pi-claude/wire-protocol";
import { formOf } from "../history/form.ts";
import type { History } from "../history/history.ts";
import { NotedHistory } from "../history/noted-history.ts";
import { saysThinkingRefused, toFrames } from "../history/transcript.ts";
import { withheldNotice } from "../launch/check-settings.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launch } from "../launch/describe-launch.ts";
import { overrideNotices } from "../launch/override-notices.ts";
import { requestEnv } from "../launch/request-env.ts";
import type { Model } from "../pi-types.ts";
import type { Prepared } from "../request/prepare.ts";
import type { CliEvent } from "../settings.ts";
import { checkPrompt, unseenPrompt } from "./check-prompt.ts";
import { type Fuse, type ReplyPart, readReply } from "./read-reply.ts";

interface Parties {
  model: Model;
  /** The message on which the notes are stored. */
  reply: object;
  emit(event: CliEvent): void;
}

export type Step =
  | Extract<ReplyPart, { type: "asked" | "status" | "event" | "plan" }>
  /** The history with which the next request will start. The notes so far are on the reply. */
  | { type: "history"; history: History };

const MAX_CRASHES = 2;

/** One request of pi's, over as many processes as it takes. Nearly always that is one. */
export class Exchange {
  readonly #prepared: Prepared;
  readonly #parties: Parties;
  readonly #noted: NotedHistory;
  readonly #state = { crashes: 0, asked: false, answered: false, checked: false, wantsAnother: false };

  constructor(prepared: Prepared, parties: Parties) {
    this.#prepared = prepared;
    this.#parties = parties;
    this.#noted = new NotedHistory(prepared.history);
  }

  /** What the next process is to send. */
  get history(): History {
    return this.#noted.history;
  }

  /** The part of it that a new process loads as it starts. */
  get preloaded(): History {
    const { history } = this;
    return history.slice(history.entries.length - formOf(this.#prepared.launch).coldCount(history.entries));
  }

  /** Gives a process that is ready its last turn, and reads its reply. After an error, ask `again`. */
  async *talk(cli: ControlChannel, { account }: Handshake): AsyncGenerator<Step, void> {
    const { launch } = this.#prepared;
    const state = this.#state;
    const email = addressInNotes(account, launch);
    this.#noted.begin(email);
    await this.#admit(cli, email);
    this.#configure(cli);
    for (const frame of toFrames(this.history.entries, cli.loaded, launch.model)) cli.send(frame);

    const baseUrl = cli.findings?.userEnv.ANTHROPIC_BASE_URL;
    const gateway = baseUrl ? { baseUrl, getsApiKey: (account?.apiKeySource ?? "none") !== "none" } : undefined;
    for await (const part of readReply(cli, this.#fuse(), gateway)) {
      if (part.type === "asked") state.asked = part.asked;
      if (part.type === "event" && !state.answered) {
        state.answered = true;
        if (part.event.type === "message_start") {
          this.#tell(otherModelNotice(this.#parties.model, part.event.message.model));
        }
        if (formOf(launch).keepsNotes) this.#store();
        else yield { type: "history", history: this.history.slice(0) };
        yield { type: "status", status: 200 };
      }
      if (part.type === "notes") {
        const history = this.#noted.add(part.entries);
        this.#store();
        if (part.entries.some(saysThinkingRefused)) {
          Object.assign(this.#parties.reply, { thinkingRefused: true });
          this.#tell("The service refused the model's earlier thinking, so the claude program asked again without it.");
        }
        yield { type: "history", history };
        this.#parties.emit({ type: "trace", step: "notes", details: { count: this.#noted.count } });
      } else if (part.type === "images removed") this.#leaveOutImages(true);
      else if (part.type === "tools") this.#tell(withheldNotice(part.names, launch));
      else yield part;
    }
  }

  /** Whether to try a new process after this error. `history` is then what that one is to send. */
  again(thrown: unknown): boolean {
    const { code, message } = ClaudeError.from(thrown);
    const { asked, answered, wantsAnother, crashes } = this.#state;
    Object.assign(this.#state, { asked: false, wantsAnother: false });
    this.#parties.emit({ type: "trace", step: "failure", details: { code, asked, restarts: crashes } });
    if (answered || code === "aborted") return false;
    if (wantsAnother) return true;
    if (code === "refused" && namesImage(message)) return this.#leaveOutImages(false);
    if (asked || code !== "crashed" || crashes === MAX_CRASHES) return false;
    // Notes are the one input that we cannot check, so the last try goes without.
    if (++this.#state.crashes === MAX_CRASHES) this.#noted.dropEarlierNotes();
    return true;
  }

  /** Uses up the process if it has loaded another account's notes, or a prompt that a managed hook has yet to see. */
  async #admit(cli: ControlChannel, email: string | undefined): Promise<void> {
    const prompt = cli.findings?.checksPrompts ? unseenPrompt(this.history.entries, cli.loaded) : [];
    if (this.history.namesAnother(email)) {
      this.#noted.dropEarlierNotes();
    } else if (prompt.length > 0 && !this.#state.checked) {
      this.#noted.preload(await checkPrompt(cli, prompt));
      this.#state.checked = true;
    } else return;
    this.#state.wantsAnother = true;
    throw new ClaudeError("crashed", "This request needs a new claude process.");
  }

  #configure(cli: ControlChannel): void {
    const { launch, maxTokens, headers } = this.#prepared;
    const { findings } = cli;
    const { env, notices } = requestEnv(findings?.userEnv ?? launch.inheritedEnv, maxTokens, headers);
    if (formOf(launch).takesEnv) cli.setEnv(env);
    for (const notice of [...notices, ...(findings ? overrideNotices(findings, launch, env) : [])]) this.#tell(notice);
  }

  /** An early fuse can stop the first request too, as when the CLI has yet to ask git for its first notes. */
  #fuse(): Fuse {
    const { launch } = this.#prepared;
    if (!formOf(launch).takesEnv) return "none";
    return this.#state.crashes > 0 || (launch.mode !== "pi" && !this.#noted.hasEarlierNotes) ? "late" : "early";
  }

  #leaveOutImages(byCli: boolean): boolean {
    const found = this.#noted.dropImages(byCli);
    if (found) this.#tell("The service refused an image. The model now gets a line of text in its place.");
    return found;
  }

  #store(): void {
    this.#noted.store(this.#parties.reply, this.#prepared.launch, this.#prepared.notesKey);
  }

  #tell(message: string | undefined): void {
    if (message) this.#parties.emit({ type: "notice", message });
  }
}

/** With a plan's token from the environment, the handshake names no account, and the notes name the stored one. */
function addressInNotes(account: Handshake["account"], { signedIn }: Launch): string | undefined {
  const { email, tokenSource, apiKeySource = "none" } = account ?? {};
  return email ?? (tokenSource === "CLAUDE_CODE_OAUTH_TOKEN" && apiKeySource === "none" ? signedIn?.email : undefined);
}
