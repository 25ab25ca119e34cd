import type { RecordedRequest } from "@pi-claude/model-server";

const CLI_LIST = /skills are available[^\n]*\n\n([\s\S]*?)(?:\n<\/system-reminder>|\n\n|$)/g;
const PI_LIST = /(?:More skills apply now\. )?Skills are instructions[\s\S]*?(?=\n<\/claude_skills>|$)/g;
/** What the CLI adds to the description of a subfolder's skill. pi says it above the line. */
const SCOPE = / \((?:from \S+ —|scoped to) [^)]*\)/;

function textsIn(content): string[] {
  if (typeof content === "string") return [content];
  return (content ?? []).flatMap((block) => block.text ?? textsIn(block.content));
}

export function textsOf({ body }: RecordedRequest): string[] {
  return [body.system, ...body.messages.map(({ content }) => content)].flatMap(textsIn);
}

/** The lists of skills in a request of the CLI, without its own words around them. */
export function cliLists(request: RecordedRequest): string[] {
  return textsOf(request).flatMap((text) => [...text.matchAll(CLI_LIST)].map(([, list]) => list));
}

/** The whole text of each list in a request of pi. */
export function piLists(request: RecordedRequest): string[] {
  return textsOf(request).flatMap((text) => text.match(PI_LIST) ?? []);
}

/** What the lists say after each name, which is empty where a description has given way. */
export function toldIn(lists: string[]): Map<string, string> {
  const lines = lists.flatMap((list) => list.match(/^- .*/gm) ?? []);
  return new Map(
    lines.map((line) => {
      const [, name, rest] = /^- (.*?)((?: \(\S+\))?(?:: .*)?)$/.exec(line.replace(SCOPE, "").trimEnd());
      return [name, rest];
    }),
  );
}

/** Where the model has to read each skill, going by pi's lists alone. */
export function filesIn(lists: string[]): Map<string, string> {
  const groups = lists.flatMap((list) => list.split("\n\n").slice(1));
  return new Map(
    groups.flatMap((group) => {
      const pattern = group.split("\n")[0].replace(/ \(for work on .*/, "");
      return [...toldIn([group]).keys()].map((name) => [name, pattern.replace("*", name.split(":").at(-1))]);
    }),
  );
}
