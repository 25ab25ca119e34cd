// Claude Code writes much in the user's name. This tells the user's own words from the rest.
import { textOf } from "../files/text.ts";
import { type Content, convertContent, type Line } from "./line.ts";

interface Command {
  /** Such as `/review 12`. */
  typed: string;
  hasArguments: boolean;
  /** One of Claude Code's own, such as `/model`, and not one that stands for a prompt. */
  isBuiltIn: boolean;
}

const NOTE = /^(?:<(local-command-\w+)>.*<\/\1>|\[Request interrupted by user[\w ]*\])\s*$/s;
const REMINDER = { start: "<system-reminder>", end: "</system-reminder>" };

/** What the model is to see of a line in the user's name. The line after a command holds the prompt that it stands for. */
export function wordsOf(line: Line, afterCommand = false): Content {
  const content = contentOf(line);
  if (line.fromPi) return content;
  const { isMeta, sourceToolUseID, attachment } = line;
  if (isMeta && !afterCommand && sourceToolUseID === undefined) return [];
  // The report of a subagent that ran in the background is queued as a prompt is.
  if (attachment?.isMeta && attachment.commandMode !== "task-notification") return [];
  return (isMeta ? withoutReminders(content) : content).flatMap((block): Content => {
    if (block.type !== "text") return [block];
    const command = parseCommand(block.text);
    if (!command) return NOTE.test(block.text) ? [] : [block];
    if (!command.isBuiltIn) return [{ type: "text", text: command.typed }];
    return command.hasArguments ? [{ type: "text", text: `[Already run in Claude Code: ${command.typed}]` }] : [];
  });
}

export function commandIn(line: Line): Command | undefined {
  return contentOf(line).flatMap((block) => (block.type === "text" && parseCommand(block.text)) || [])[0];
}

/** What the user typed, for a title. An editor, an app or a skill of pi's may have put its own tags first. */
export function promptIn(line: Line): string {
  if (line.type !== "user" || line.isMeta || line.isCompactSummary || commandIn(line)?.isBuiltIn) return "";
  return textOf(wordsOf(line))
    .replace(/^<bash-input>(.*)<\/bash-input>$/s, "!$1")
    .replace(/^<skill name="([^"]+)" location=.*\n<\/skill>(?:\s*ARGUMENTS:)?/s, "/$1")
    .replace(/^(?:\s*<([a-z]+[-_][\w-]+)>.*?<\/\1>)+/s, "")
    .trim();
}

/** Claude Code puts them at the end. One in the middle belongs to the text, such as a file that was read. */
export function withoutReminders(content: Content): Content {
  return content.flatMap((block): Content => {
    if (block.type !== "text") return [block];
    let { text } = block;
    while (text.trimEnd().endsWith(REMINDER.end) && text.includes(REMINDER.start)) {
      text = text.slice(0, text.lastIndexOf(REMINDER.start)).trimEnd();
    }
    return text ? [{ type: "text", text }] : [];
  });
}

function contentOf({ message, attachment, content }: Line): Content {
  return convertContent(message?.content ?? attachment?.prompt ?? content);
}

/** Only the order of the tags tells the two kinds apart. */
function parseCommand(text: string): Command | undefined {
  if (!/^<command-(?:name|message)>.*>\s*$/s.test(text)) return undefined;
  const name = /<command-name>(.*?)<\/command-name>/.exec(text)?.[1];
  if (!name) return undefined;
  const given = /<command-args>(.*)<\/command-args>/s.exec(text)?.[1]?.trim() ?? "";
  return { typed: `${name} ${given}`.trim(), hasArguments: given !== "", isBuiltIn: text.startsWith("<command-name>") };
}
