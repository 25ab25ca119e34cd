import { ClaudeError, type StreamEvent } from "@pi-claude/wire-protocol";
import type { History } from "../history/history.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import { Deadline, startSeconds } from "../launch/deadline.ts";
import type { Model, StreamOptions } from "../pi-types.ts";
import type { Gate } from "../pool/gate.ts";
import type { Prepared } from "../request/prepare.ts";
import { Delivery } from "./delivery.ts";
import type { EventBridge } from "./event-bridge.ts";
import type { Exchange } from "./exchange.ts";

export interface Turn extends Pick<Prepared, "tools"> {
  model: Model;
  options: StreamOptions;
  bridge: EventBridge;
  exchange: Exchange;
  gate: Pick<Gate, "admit" | "expectReport">;
  idleSeconds: number;
  /** Gets the history with which the next request will start. */
  onHistory(history: History): void;
}

/** After the reply, the CLI still has its notes and the state of the plan to hand over. */
const WIND_UP_SECONDS = 2;
/** The CLI writes its notes before it asks the model, and hands them over within about 100 ms. */
const NOTES_MS = 200;

/**
 * Gives one process its last turn, and feeds its reply to the bridge. The process is ended either way. For a tool call
 * this returns as soon as the reply is whole, so that the tool runs while the CLI winds up.
 */
export async function runTurn(cli: ControlChannel, turn: Turn): Promise<void> {
  const delivery = new Delivery(turn.options.signal, (error) => cli.fail(ClaudeError.from(error)));
  let reported = (): void => {};
  await new Promise<void>((resolve, reject) => {
    const onWhole = (): void => {
      const report = new Promise<void>((done) => {
        reported = done;
      });
      turn.gate.expectReport(report);
      resolve();
    };
    readTurn(cli, turn, delivery, { onWhole, onReport: () => reported() })
      .then(resolve, reject)
      // Behind a gateway there is no report.
      .then(() => reported());
  }).finally(() => delivery.finish());
}

interface Milestones {
  /** A reply with a tool call is whole, and its notes have come. */
  onWhole(): void;
  onReport(): void;
}

async function readTurn(cli: ControlChannel, turn: Turn, delivery: Delivery, at: Milestones): Promise<void> {
  const { model, options, bridge } = turn;
  const deadline = new Deadline(cli, options.signal);
  const seen = { askedAt: Number.NaN, notes: false, stopReason: "" };

  function takeEvent(event: StreamEvent): void {
    deadline.refresh();
    delivery.add(() => options.onProviderStreamEvent?.(event, model));
    delivery.add(() => bridge.take(event, turn.tools));
    if (event.type === "message_delta" && event.delta.stop_reason) {
      seen.stopReason = event.delta.stop_reason;
      deadline.set(WIND_UP_SECONDS, "did not finish");
    }
    const hasNotes = seen.notes && performance.now() - seen.askedAt > NOTES_MS;
    if (event.type !== "message_stop" || seen.stopReason !== "tool_use" || !hasNotes) return;
    seen.stopReason = "";
    at.onWhole();
  }

  try {
    deadline.set(startSeconds(turn.idleSeconds), "did not start");
    const onPlan = await turn.gate.admit(cli, model.id);
    deadline.set(turn.idleSeconds, "sent nothing");
    for await (const step of turn.exchange.talk(cli, await cli.ready)) {
      if (step.type === "event") takeEvent(step.event);
      else if (step.type === "asked") seen.askedAt = performance.now();
      else if (step.type === "plan") {
        onPlan(step.info);
        at.onReport();
      } else if (step.type === "status") {
        delivery.add(() => options.onResponse?.({ status: step.status, headers: {} }, model));
      } else {
        seen.notes = true;
        turn.onHistory(step.history);
      }
    }
  } finally {
    deadline.clear();
    void cli.end();
  }
}
