// Every text of a day holds marks such as `fact-p3-head`. A summary repeats each mark that it is shown as
// `gist-p3-head`, so a request shows what it holds word for word, and what only through a summary.

const MARK = /(?:fact|gist)-[a-z]+[\d.]*-(?:head|middle|tail)/g;

/** About `bytes` of text, with a mark at its head, in its middle and at its tail. */
export function marked(name: string, bytes: number, filler: string): string {
  const half = filler.repeat(Math.max(0, bytes - 60) / 2 / Buffer.byteLength(filler));
  return `fact-${name}-head ${half} fact-${name}-middle ${half} fact-${name}-tail`;
}

/** The marks in a request's JSON. An image is told by its width, which is in the first bytes of a PNG. */
export function factsIn(json: string): Set<string> {
  const images = [...json.matchAll(/"data":"(iVBORw0K.{24})/g)].map(
    ([, start]) => `fact-image${Buffer.from(start, "base64").readUInt32BE(16)}-tail`,
  );
  return new Set([...(json.match(MARK) ?? []), ...images]);
}

export function summaryOf(json: string): string {
  return `In short: ${[...new Set([...factsIn(json)].map(asGist))].join(" ")}`;
}

/**
 * The facts of `theirs` that `ours` lacks. A fact that they hold word for word has to be held so, unless
 * `summaryWillDo`. pi shows a summary request no thinking, no images and only the head of a tool result,
 * so those are then let off.
 */
export function lacking(ours: Set<string>, theirs: Set<string>, summaryWillDo: boolean): string[] {
  return [...theirs].filter((fact) => {
    if (ours.has(fact) || ours.has(fact.replace("gist", "fact"))) return false;
    return !(
      summaryWillDo &&
      (ours.has(asGist(fact)) || /-(?:thought|(?:result|image).*-(?:middle|tail)$)/.test(fact))
    );
  });
}

function asGist(fact: string): string {
  return fact.replace("fact", "gist");
}
