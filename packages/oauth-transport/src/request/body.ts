import { ClaudeError, MAX_LINE_BYTES } from "@pi-claude/wire-protocol";

/** The body of a response, as text. Stopping early leaves the socket open: the connection decides when it closes. */
export class Body {
  /** Bytes so far. */
  received = 0;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  readonly #decoder = new TextDecoder();
  readonly #signal: AbortSignal;
  readonly #onBytes: () => void;
  #peeked: string | undefined;

  constructor(response: Response, signal: AbortSignal, onBytes: () => void) {
    this.#reader = response.body?.getReader();
    this.#signal = signal;
    this.#onBytes = onBytes;
  }

  /** Whether it begins as server-sent events do. What this reads is kept for the next reader. */
  async isEventStream(): Promise<boolean> {
    this.#peeked = await this.#read();
    return /^\s*(?:event|data)?:/.test(this.#peeked ?? "");
  }

  /** Stops reading once it has more than `maxLength` characters. */
  async text(maxLength: number): Promise<string> {
    let text = "";
    for (let part = await this.#read(); part !== undefined; part = await this.#read()) {
      text += part;
      if (text.length > maxLength) break;
    }
    return text;
  }

  /** The server-sent events, each with its name if it has one. */
  async *events(): AsyncGenerator<{ name: string | undefined; data: string }> {
    let rest = "";
    let name: string | undefined;
    let data: string[] = [];
    let size = 0;
    for (let ended = false; !ended; ) {
      const part = await this.#read();
      ended = part === undefined;
      rest += part ?? "\n\n";
      if (size + rest.length > MAX_LINE_BYTES) throw new ClaudeError("protocol", "An event is larger than 64 MiB.");
      if (part !== undefined && !/[\r\n]/.test(part)) continue;
      // A return at the very end may be the first half of CRLF.
      const lines = rest.split(/\r\n|\r(?!$)|\n/);
      rest = lines.pop() ?? "";
      for (const line of lines) {
        size += line.length;
        if (line.startsWith("event:")) name = line.slice(6).trim();
        if (line.startsWith("data:")) data.push(line.slice(5).trimStart());
        if (line !== "") continue;
        if (data.length > 0) yield { name, data: data.join("\n") };
        [name, data, size] = [undefined, [], 0];
      }
    }
  }

  /** Reads to the end. Never rejects. */
  async discard(): Promise<void> {
    while ((await this.#read().catch(() => undefined)) !== undefined);
  }

  async #read(): Promise<string | undefined> {
    const peeked = this.#peeked;
    this.#peeked = undefined;
    if (peeked !== undefined) return peeked;
    const chunk = await this.#reader?.read().catch(() => {
      this.#signal.throwIfAborted();
      throw new ClaudeError("incomplete_reply", "The connection broke before the end of the reply.");
    });
    if (!chunk || chunk.done) return undefined;
    this.received += chunk.value.length;
    this.#onBytes();
    return this.#decoder.decode(chunk.value, { stream: true });
  }
}
