import { ClaudeError, type Handshake, namesImage } from "@pi-claude/wire-protocol";
import type { CliEvent } from "../events.ts";
import { describesMachine } from "../history/environment-line.ts";
import { formOf } from "../history/form.ts";
import type { History } from "../history/history.ts";
import { NotedHistory } from "../history/noted-history.ts";
import type { NotesKey } from "../history/notes-key.ts";
import { saysThinkingRefused, toFrames } from "../history/transcript.ts";
import { overrideNotices, withheldNotice } from "../launch/check-settings.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launch } from "../launch/describe-launch.ts";
import { type Drift, DriftError } from "../launch/drift.ts";
import { type Headers, requestEnv } from "../launch/request-env.ts";
import { checkPrompt, unseenPrompt } from "../reply/check-prompt.ts";
import { type Fuse, sizedFuse } from "../reply/fuse.ts";
import { type ReplyPart, readReply } from "../reply/read-reply.ts";
import type { Gateway } from "../reply/result-error.ts";
import { watched } from "../reply/watch-turn.ts";
import { isBefore, nameOf, TESTED_VERSION, wayOut } from "../version.ts";

/** A request of pi's, in the terms of the CLI. */
export interface Prepared {
  launch: Launch;
  /** It ends with a user turn, and any changes of the prompt or tools that came with it. */
  history: History;
  maxTokens: number;
  headers: Headers;
  /** The notes are stored here, and so on the reply. */
  replyFields: object;
  notesKey: NotesKey;
}

export type Step =
  | Extract<ReplyPart, { type: "status" | "event" | "plan" }>
  /** The history with which the next request will start. The notes so far are on the reply. */
  | { type: "history"; history: History }
  /** This process has asked no model and cannot serve the request. The next one can. */
  | { type: "used_up" };

const MAX_CRASHES = 2;

/** One request of pi's, over as many processes as it takes. Nearly always that is one. */
export class Exchange {
  readonly #prepared: Prepared;
  readonly #emit: (event: CliEvent) => void;
  readonly #drift: Drift;
  readonly #noted: NotedHistory;
  readonly #state = { crashes: 0, asked: false, answered: false, checked: false, wasFused: false };

  constructor(prepared: Prepared, emit: (event: CliEvent) => void, drift: Drift) {
    this.#drift = drift;
    this.#prepared = prepared;
    this.#emit = emit;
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

  /** Gives a process that is ready its last turn, and reads its reply. After an error, ask `recovers`. */
  async *talk(cli: ControlChannel, { account }: Handshake): AsyncGenerator<Step, void> {
    const { launch } = this.#prepared;
    const state = this.#state;
    const email = addressInNotes(account, launch);
    this.#noted.begin(email);
    if (await this.#usesUp(cli, email)) return yield { type: "used_up" };
    const fuse = this.#fuse();
    this.#configure(cli, fuse);
    for (const frame of toFrames(this.history.entries, cli.loaded, launch.model)) cli.send(frame);

    const gateway = gatewayOf(cli, account);
    const source = watched(cli, { launch, entries: this.history.entries, account, gateway }, this.#drift);
    for await (const part of readReply(source, fuse, gateway)) {
      if (part.type === "event" && !state.answered) {
        state.answered = true;
        if (formOf(launch).keepsNotes) this.#store();
        else yield { type: "history", history: this.history.slice(0) };
        yield { type: "status", status: 200 };
      }
      if (part.type === "notes") {
        const history = this.#noted.add(part.entries);
        this.#store();
        if (launch.mode === "pi" && part.entries.some(describesMachine)) this.#drift.report("environment");
        if (part.entries.some(saysThinkingRefused)) {
          Object.assign(this.#prepared.replyFields, { thinkingRefused: true });
          this.#tell(thinkingNotice(this.#drift.version));
        }
        yield { type: "history", history };
        this.#emit({ type: "trace", step: "notes", details: { count: this.#noted.count } });
      } else if (part.type === "asked") state.asked = true;
      else if (part.type === "images removed") this.#leaveOutImages(true);
      else if (part.type === "asked again") this.#drift.report("second request");
      else if (part.type === "tools") this.#tell(withheldNotice(part.names, launch));
      else if (part.type !== "fused") yield part;
      else {
        Object.assign(state, { asked: false, wasFused: true });
        yield { type: "used_up" };
      }
    }
  }

  /** Whether to try a new process after this error. `history` is then what that one is to send. */
  recovers(thrown: unknown): boolean {
    const { code, message } = ClaudeError.from(thrown);
    const { asked, answered, crashes } = this.#state;
    this.#state.asked = false;
    this.#emit({ type: "trace", step: "failure", details: { code, asked, restarts: crashes } });
    if (thrown instanceof DriftError) return !answered && !thrown.needsText;
    if (answered || code === "aborted") return false;
    if (code === "refused" && namesImage(message)) return this.#leaveOutImages(false);
    if (asked || code !== "crashed" || crashes === MAX_CRASHES) return false;
    // Notes are the one input that we cannot check, so the last try goes without.
    if (++this.#state.crashes === MAX_CRASHES) this.#noted.dropEarlierNotes();
    return true;
  }

  /** Whether the process has loaded another account's notes, or a prompt that a managed hook has yet to see. */
  async #usesUp(cli: ControlChannel, email: string | undefined): Promise<boolean> {
    const prompt = cli.findings?.checksPrompts ? unseenPrompt(this.history.entries, cli.loaded) : [];
    if (this.history.namesAnother(email)) {
      this.#noted.dropEarlierNotes();
    } else if (prompt.length > 0 && !this.#state.checked) {
      this.#noted.preload(await checkPrompt(cli, prompt));
      this.#state.checked = true;
    } else return false;
    return true;
  }

  #configure(cli: ControlChannel, fuse: Fuse): void {
    const { launch, maxTokens, headers } = this.#prepared;
    const { findings } = cli;
    const { env, notices } = requestEnv(findings?.userEnv ?? launch.inheritedEnv, maxTokens, headers);
    if (formOf(launch).takesEnv)
      cli.setEnv(fuse === "sized" ? { ...env, ...sizedFuse(this.history.entries, cli.counted) } : env);
    for (const notice of [...notices, ...(findings ? overrideNotices(findings, launch, env) : [])]) this.#tell(notice);
  }

  /** An early one can stop the first request too, as when the CLI has yet to ask git for its notes. */
  #fuse(): Fuse {
    const { launch } = this.#prepared;
    if (!formOf(launch).takesEnv || this.#drift.has("second request")) return "none";
    const { crashes, wasFused } = this.#state;
    if (wasFused || crashes > 0) return "late";
    return launch.mode === "pi" || this.#noted.hasEarlierNotes ? "early" : "sized";
  }

  #leaveOutImages(byCli: boolean): boolean {
    const found = this.#noted.dropImages(byCli);
    if (found) this.#tell("The service refused an image. The model now gets a line of text in its place.");
    return found;
  }

  #store(): void {
    this.#noted.store(this.#prepared.replyFields, this.#prepared.launch, this.#prepared.notesKey);
  }

  #tell(message: string | undefined): void {
    if (message) this.#emit({ type: "notice", message });
  }
}

function thinkingNotice(version: string | undefined): string {
  const notice = "The service refused the model's earlier thinking, so the claude program asked again without it.";
  if (!isBefore(version, TESTED_VERSION)) return notice;
  return `${notice} ${nameOf(version)} may cause this when a tool is added. ${wayOut(version)}`;
}

function gatewayOf({ findings }: ControlChannel, account: Handshake["account"]): Gateway | undefined {
  const { ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_AUTH_TOKEN, ANTHROPIC_API_KEY } = findings?.userEnv ?? {};
  const tokens = [ANTHROPIC_AUTH_TOKEN, ANTHROPIC_API_KEY].flatMap((token) => String(token ?? "").trim() || []);
  return baseUrl ? { baseUrl, tokens, getsApiKey: (account?.apiKeySource ?? "none") !== "none" } : undefined;
}

/** With a plan's token from the environment, the handshake names no account, and the notes name the stored one. */
function addressInNotes(account: Handshake["account"], { signedIn }: Launch): string | undefined {
  const { email, tokenSource, apiKeySource = "none" } = account ?? {};
  return email ?? (tokenSource === "CLAUDE_CODE_OAUTH_TOKEN" && apiKeySource === "none" ? signedIn?.email : undefined);
}
