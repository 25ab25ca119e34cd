/** What becomes of a request of this session that the plan refuses. */
export type WaitState =
  /** It fails, unless `cli.waitForReset` is on. */
  | "off"
  /** It waits, until the user begins other work. */
  | "armed"
  /** An interrupted turn is being taken up. Its request waits before it is sent. */
  | "resuming"
  /** A request is held until the reset. */
  | "waiting"
  /** The held turn has made way for a new prompt, whose run has yet to start. */
  | "yielding";

export type WaitEvent =
  /** `/claude wait` during a run. */
  | "arm"
  /** `/claude wait` after a turn was interrupted. */
  | "resume"
  | "hold"
  /** The last held request is sent again. */
  | "release"
  /** The last held request ends unsent, as after Esc. */
  | "cancel"
  /** The user sends a prompt that starts a run of its own. A queued message is none. */
  | "prompt"
  | "runStart";

/** An event that is not listed for a state changes nothing. */
const NEXT: Record<WaitState, Partial<Record<WaitEvent, WaitState>>> = {
  off: { arm: "armed", resume: "resuming", hold: "waiting" },
  armed: { resume: "resuming", hold: "waiting", prompt: "off" },
  resuming: { hold: "waiting", prompt: "off" },
  waiting: { release: "armed", cancel: "off", prompt: "yielding" },
  yielding: { runStart: "armed", resume: "resuming", hold: "waiting" },
};

export function nextState(state: WaitState, event: WaitEvent): WaitState {
  return NEXT[state][event] ?? state;
}
