import { setTimeout as sleep } from "node:timers/promises";
import { reply, text, toolCall } from "@pi-claude/model-server";
import type { PiSession } from "@pi-claude/testbed";
import type { Contender } from "./contenders.ts";
import { gaps, sandboxProcessorMs, untilIdle } from "./measure.ts";
import { openStage, type Stage, type StageOptions, TYPING_MS } from "./stage.ts";

export const FILE_BYTES = 8000;
export const REPLY_MS = 400;

export interface Turn {
  requests: number;
  promptMs: number;
  stepMs: number[];
  /** Of pi and all its children, until they are idle again. */
  processorMs: number;
  /** The CLI's requests that ask no model: profile, flags, telemetry. */
  otherRequests: number;
}

/** A running pi whose model reads files, one in each step. */
export class Reader {
  readonly contender: Contender;
  readonly stage: Stage;
  readonly #pi: PiSession;
  #prompts = 0;

  /** All at once, so that they can take turns and a slow minute of the machine falls on all alike. */
  static async openAll(
    stack: AsyncDisposableStack,
    contenders: Contender[],
    caches: string,
    options?: StageOptions,
  ): Promise<Reader[]> {
    const readers: Reader[] = [];
    for (const contender of contenders) {
      const stage = stack.use(await openStage(contender, caches, options));
      readers.push(new Reader(contender, stage, stack.use(await stage.start())));
    }
    await sleep(TYPING_MS);
    for (const { stage } of readers) await untilIdle(stage.box);
    return readers;
  }

  constructor(contender: Contender, stage: Stage, pi: PiSession) {
    this.contender = contender;
    this.stage = stage;
    this.#pi = pi;
  }

  async turn(reads: number): Promise<Turn> {
    const { server, box } = this.stage;
    const part = this.#prompts++;
    for (let read = 0; read < reads; read++) {
      const path = `file-${part}-${read}.txt`;
      box.write(path, "".padEnd(FILE_BYTES, `A line of ${path}, with a few more words in it.\n`));
      server.reply(reply(text("Reading."), toolCall("read", { path }), { delayMs: REPLY_MS }));
    }
    server.reply(reply(text("All read."), { delayMs: REPLY_MS }));
    const others = (): number => (box.plan?.requests.length ?? 0) + server.otherRequests.length;
    const [from, othersBefore, processorBefore] = [server.requests.length, others(), sandboxProcessorMs(box)];
    const sentAt = performance.now();
    await this.#pi.prompt(`Read the files of part ${part}.`);
    await untilIdle(box);
    this.stage.expectRequests(from + reads + 1);
    const requests = server.requests.slice(from);
    return {
      requests: requests.length,
      promptMs: (requests[0]?.receivedAt ?? Number.NaN) - sentAt,
      stepMs: gaps(requests),
      processorMs: sandboxProcessorMs(box) - processorBefore,
      otherRequests: others() - othersBefore,
    };
  }
}

/** One turn of each reader for each number of reads. The result has the turns of each reader. */
export async function takeTurns(readers: Reader[], reads: number[]): Promise<Turn[][]> {
  const turns = readers.map((): Turn[] => []);
  for (const count of reads) {
    for (const [at, reader] of readers.entries()) turns[at]?.push(await reader.turn(count));
  }
  return turns;
}
