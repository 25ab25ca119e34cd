import { firstDifference, reply, text, thinking } from "@pi-claude/model-server";

export const answer = () => reply(thinking("So."), text("Done."));

/** For each request after the first, whether it starts with the one before. */
export const appends = (requests) => requests.slice(1).map((next, at) => !firstDifference(requests[at], next));

export const thoughts = ({ body }) => JSON.stringify(body.messages).split('"type":"thinking"').length - 1;

export const notices = (events) => [
  ...new Set(events.flatMap(({ type, message }) => (type === "notice" ? message : []))),
];

/** Without the CLI's first system block, which differs from one process to the next. */
export const comparable = ({ body }) => ({ ...body, system: body.system.slice(1) });
