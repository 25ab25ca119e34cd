// This goes line by line, since a Markdown parser can take minutes over a file that a cloned project has made for that
// purpose. The comparison in parity/setup holds it to what Claude Code does.

const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^ *(?:[-*+]|\d+[.)])\s/;
const HEADING = /^ {0,3}#{1,6}\s/;
const QUOTE = /^ {0,3}(?:> ?)+/;
const LINK_DEFINITION = /^ {0,3}\[[^\]]+\]:\s*\S+\s*$/;
/** These start HTML that lasts to the next blank line. Any other tag does so only alone, and not within a paragraph. */
const HTML_BLOCK =
  /^ {0,3}<\/?(?:blockquote|center|details|div|h[1-6]|li|ol|p|pre|section|summary|table|ul)(?:[\s/>]|$)/i;
const LONE_TAG = /^ {0,3}<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>\s*$/i;

/** The text without its comment blocks, and the paths that it imports with `@`. Code and HTML import nothing. */
export function parseMarkdown(markdown: string): { text: string; imports: string[] } {
  const kept: string[] = [];
  const paragraphs: { lines: string[]; inList: boolean }[] = [];
  const lines = markdown.split("\n");
  const lastCommentEnd = lines.findLastIndex((line) => line.includes("-->"));
  let state: "text" | "paragraph" | "html" | "comment" | "afterComment" = "text";
  let fence = "";
  /** Where the text of the current list item begins. */
  let listIndent = 0;

  for (const [index, whole] of lines.entries()) {
    let line = whole;
    const indent = line.replaceAll("\t", "    ").search(/\S/);
    const opensComment = !fence && state !== "html" && /^ {0,3}<!--/.test(line);
    if (opensComment && index > lastCommentEnd) {
      kept.push(lines.slice(index).join("\n"));
      break;
    }
    if (state === "comment" || (opensComment && !(listIndent > 0 && indent >= listIndent))) {
      const end = line.indexOf("-->");
      line = end < 0 ? "" : line.slice(end + "-->".length).replace(/<!--(?:(?!<!--).)*?-->/g, "");
      state = end < 0 ? "comment" : line.trim() ? "text" : "afterComment";
      listIndent = 0;
      if (state !== "text") continue;
    }
    if (state === "afterComment" && indent < 0) continue;
    kept.push(line);

    const marker = state === "html" ? undefined : FENCE.exec(line)?.[1];
    if (fence || marker || indent < 0) {
      if (marker && !fence && indent < listIndent) listIndent = 0;
      if (marker) fence = !fence ? marker : marker.startsWith(fence) && line.trimEnd().endsWith(marker) ? "" : fence;
      state = "text";
      continue;
    }
    if (state === "html") continue;
    const item = indent < listIndent + 4 ? LIST_ITEM.exec(line)?.[0] : undefined;
    const goesOn: boolean = state === "paragraph" && !item && !HEADING.test(line);
    if (!goesOn && indent < listIndent) listIndent = 0;
    if (item) listIndent = item.length;
    const content = line.replaceAll("\t", "    ").replace(QUOTE, "");
    if (HTML_BLOCK.test(line) || (!goesOn && LONE_TAG.test(line))) state = "html";
    else if (goesOn) paragraphs.at(-1)?.lines.push(content);
    else if (content.search(/\S/) >= listIndent + 4 || LINK_DEFINITION.test(line)) state = "text";
    else {
      paragraphs.push({ lines: [content], inList: listIndent > 0 });
      state = HEADING.test(line) ? "text" : "paragraph";
    }
  }
  const imports = paragraphs.flatMap(({ lines, inList }) => importsIn(lines.join("\n"), inList));
  return { text: kept.join("\n").trim(), imports: [...new Set(imports)] };
}

const NOT_TEXT = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--(?:(?!<!--).)*?-->|<\/?[a-z][^<>]*>|!\[[^[\]]*\]\([^()]*\)/gis;
const LINK = /\[([^[\]]*)\]\([^()]*\)/g;
const STARS = /(\*{1,3})([^\s*](?:[^*]*[^\s*])?)\1/g;
const UNDERSCORES = /(?<!\w)(_{1,3})([^\s_].{0,300}?)(?<!\s)\1(?!\w)/g;
const IMPORT = /(?<!\S)@([\w./~-](?:\\ |[^\s\\#])*)/g;

function importsIn(paragraph: string, inList: boolean): string[] {
  if (!paragraph.includes("@")) return [];
  const text = paragraph
    .replace(NOT_TEXT, " ")
    .replace(LINK, " $1 ")
    .replace(STARS, " $2 ")
    .replace(UNDERSCORES, " $2 ");
  // In a list, Claude Code also looks through the text as it is written, code and comments included.
  const found = `${inList ? paragraph : ""}\n${text}`.matchAll(IMPORT);
  return [...found].map(([, path = ""]) => path.replaceAll("\\ ", " "));
}
