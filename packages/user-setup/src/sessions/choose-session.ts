import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { printable } from "../files/text.ts";
import { listSessions, type StoredSession } from "./list-sessions.ts";

/** Lets the user pick one of the rows that `search` gives for what they have typed, which is `query` at first. */
export type Picker = <Row extends { label: string }>(
  question: string,
  query: string,
  search: (query: string) => Row[],
) => Promise<Row | undefined>;

interface Options {
  configDir: string;
  projectName?: string;
  pick?: Picker;
}

type NoChoice = { text: string; failed: boolean };

const QUESTION = "Continue which Claude Code session?";
const SHORT_ID = 8;
/** With the id, the date and a list's margins, a row then fits in 80 columns. */
const TITLE_COLUMNS = 48;
/** A program that shows pi's `select` may draw every option. */
const MOST_OPTIONS = 100;

/** The one session whose id starts with `query`. Failing that, the user picks from those that match it. */
export async function chooseSession(
  query: string,
  ctx: ExtensionContext,
  { configDir, projectName, pick }: Options,
): Promise<StoredSession | NoChoice> {
  const byId = query ? await listSessions(configDir, ctx.cwd, { projectName, idStart: query }) : [];
  if (byId[0] && byId.length === 1) return byId[0];
  const sessions = byId.length > 0 ? byId : await listSessions(configDir, ctx.cwd, { projectName });
  if (sessions.length === 0) return { text: "Claude Code has no session of this folder.", failed: true };

  const rows = sessions.map((session) => ({ session, label: labelOf(session) }));
  const search = (text: string): typeof rows => rows.filter(({ session }) => matches(session, text));
  const found = search(query);
  if (found.length === 0) {
    const text = "No Claude Code session of this folder has that id or title. /claude import lists them.";
    return { text, failed: true };
  }
  if (!ctx.hasUI) {
    const text = [...found.map(({ label }) => label), "", "Choose one with /claude import <id>."].join("\n");
    return { text, failed: query !== "" };
  }
  const picked = await (pick ? pick(QUESTION, query, search) : select(found, ctx));
  return picked?.session ?? { text: "Nothing was imported.", failed: false };
}

async function select<Row extends { label: string }>(rows: Row[], ctx: ExtensionContext): Promise<Row | undefined> {
  const labels = rows.slice(0, MOST_OPTIONS).map(({ label }) => label);
  const more = ` These are the newest ${MOST_OPTIONS} of ${rows.length}. /claude import <words> searches all titles.`;
  const answer = await ctx.ui.select(QUESTION + (rows.length > MOST_OPTIONS ? more : ""), labels);
  return rows.find(({ label }) => label === answer);
}

function matches({ id, title, changedAt }: StoredSession, query: string): boolean {
  const folded = (text: string): string => text.normalize("NFC").toLowerCase();
  const has = (word: string): boolean =>
    folded(title).includes(word) ||
    folded(id).startsWith(word) ||
    (word.includes("-") && dateOf(changedAt).includes(word));
  return folded(query).split(/\s+/).every(has);
}

function labelOf({ id, title, changedAt }: StoredSession): string {
  return `${id.slice(0, SHORT_ID)}  ${dateOf(changedAt)}  ${fit(title, TITLE_COLUMNS)}`;
}

/** Local time, and of one width in every locale. */
function dateOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

/** Printable text within this many columns. A character that a terminal may draw wide counts as two. */
export function fit(text: string, columns: number): string {
  const characters = [...printable(text)];
  let used = 0;
  const ends = characters.map((character) => (used += character < "\u1100" || character === "…" ? 1 : 2));
  return used <= columns ? characters.join("") : `${characters.filter((_, at) => (ends[at] ?? 0) < columns).join("")}…`;
}
