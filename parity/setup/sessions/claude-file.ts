import { randomUUID } from "node:crypto";

export const text = (words: string) => ({ type: "text", text: words });
export const image = (data: string) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } });

/** Writes lines in the shapes that the pinned CLI writes. Each hangs on `end`, unless it names another parent. */
export class ClaudeFile {
  readonly id: string;
  readonly lines: Record<string, unknown>[] = [];
  end: string | null = null;
  cwd: string;

  constructor(cwd: string, id: string = randomUUID()) {
    this.cwd = cwd;
    this.id = id;
  }

  add(line: object): string {
    const timestamp = new Date(Date.now() - 600_000 + this.lines.length * 100).toISOString();
    const head = { parentUuid: this.end, isSidechain: false, uuid: randomUUID(), timestamp };
    const whole = { ...head, userType: "external", entrypoint: "cli", cwd: this.cwd, sessionId: this.id, ...line };
    this.lines.push(whole);
    this.end = whole.uuid;
    return whole.uuid;
  }

  /** A line about the session, which is no part of the tree. */
  note(type: string, fields: object): void {
    this.lines.push({ type, ...fields, sessionId: this.id });
  }

  user(content: string | object[], more?: object): string {
    return this.add({ type: "user", message: { role: "user", content }, ...more });
  }

  attach(attachment: object): string {
    return this.add({ type: "attachment", attachment });
  }

  /** A line for each block. */
  reply(blocks: { type: string }[], model = "claude-sonnet-4-6"): string[] {
    const stop_reason = blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
    const head = { id: `msg_${this.lines.length}`, type: "message", role: "assistant", model, stop_reason };
    return blocks.map((block) => this.add({ type: "assistant", message: { ...head, content: [block] } }));
  }

  promptCommand(name: string, args: string, prompt: string): void {
    const tags = `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`;
    this.user(args ? `${tags}\n<command-args>${args}</command-args>` : tags);
    this.user([text(prompt)], { isMeta: true });
  }

  builtInCommand(name: string, args: string, output: string): void {
    this.user("<local-command-caveat>The command below was run directly.</local-command-caveat>", { isMeta: true });
    const tags = [`<command-name>/${name}</command-name>`, `<command-message>${name}</command-message>`];
    this.user([...tags, `<command-args>${args}</command-args>`].join("\n            "));
    const content = `<local-command-stdout>${output}</local-command-stdout>`;
    this.add({ type: "system", subtype: "local_command", content, level: "info", isMeta: false });
  }

  /** The lines with these `uuids` are not summarised. */
  compact(summary: string, uuids?: unknown[]): void {
    const [anchorUuid, tailUuid] = [randomUUID(), this.end];
    const kept = uuids && {
      preservedSegment: { headUuid: uuids[0], anchorUuid, tailUuid },
      preservedMessages: { anchorUuid, uuids, allUuids: uuids },
    };
    const compactMetadata = { trigger: "auto", preTokens: 1000, ...kept };
    const boundary = { subtype: "compact_boundary", content: "Conversation compacted", compactMetadata };
    this.add({ type: "system", ...boundary, parentUuid: null, logicalParentUuid: tailUuid });
    this.user(summary, { uuid: anchorUuid, isCompactSummary: true, isVisibleInTranscriptOnly: true });
  }

  toString(): string {
    return this.lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  }
}
