const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d+[.)])\s/;
const CODE_OR_COMMENT = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--.*?(?:-->|$)/g;
const IMPORT = /(?<![^\s*[])@((?:\\ |[^\s\\*\]#])+)/g;

/**
 * The text without its comment blocks, and the paths that it imports with `@`. Code is left alone. This goes line by
 * line, since a Markdown parser can take minutes over a file that a cloned project has made for that purpose.
 */
export function parseMarkdown(markdown: string): { text: string; imports: string[] } {
  const kept: string[] = [];
  const imports = new Set<string>();
  const lines = markdown.split("\n");
  const lastCommentEnd = lines.findLastIndex((line) => line.includes("-->"));
  let [fence, inComment, inList, inParagraph] = ["", false, false, false];

  for (const [index, whole] of lines.entries()) {
    let line = whole;
    if (inComment || (!fence && /^ {0,3}<!--/.test(line) && index <= lastCommentEnd)) {
      const end = line.indexOf("-->");
      inComment = end < 0;
      line = inComment ? "" : line.slice(end + "-->".length);
      if (!line.trim()) continue;
    }
    kept.push(line);
    const marker = FENCE.exec(line)?.[1];
    if (fence || marker) {
      fence = !fence ? (marker ?? "") : marker?.startsWith(fence) && line.trimEnd().endsWith(marker) ? "" : fence;
      inParagraph = false;
      continue;
    }
    if (/^(?: {4}|\t)/.test(line) && !inList && !inParagraph) continue;
    inList = LIST_ITEM.test(line) || (inList && (inParagraph || !/^\S/.test(line)));
    inParagraph = line.trim() !== "";
    for (const [, path = ""] of line.replace(CODE_OR_COMMENT, " ").matchAll(IMPORT))
      imports.add(path.replaceAll("\\ ", " "));
  }
  return { text: kept.join("\n").trim(), imports: [...imports] };
}
