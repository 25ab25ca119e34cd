import { type Fields, valuesOf } from "./fields.ts";

const CHAT_FLAGS = ["completion_chat", "chat_completion", "supports_chat", "capabilities.chat"];
const KINDS = ["type", "mode", "model_type", "kind", "task", "pipeline_tag"];
const ENDPOINTS = [
  "endpoints",
  "supported_endpoints",
  "supported_endpoint_types",
  "supported_methods",
  "supported_generation_methods",
];

const CHAT = /chat|completion|messages|responses|anthropic|generate.?content|text.generation|text.to.text/i;
const SCORING = /embed|rerank|moderat|classif|feature.extraction|similarity/i;
const MEDIA = /image|video|audio|speech|music|transcri|realtime|(?<![a-z])(?:tts|stt|asr|ocr)(?![a-z])/i;

/** False only if the entry says that the model is for something else. The most direct statement decides. */
export function canChat(fields: Fields): boolean {
  const flags = valuesOf(fields, CHAT_FLAGS).filter((flag) => typeof flag === "boolean");
  if (flags.length > 0) return flags.includes(true);
  return (
    byPurpose(wordsOf(fields, KINDS)) ??
    byPurpose(wordsOf(fields, ENDPOINTS)) ??
    (!hasOnlyOtherCapabilities(fields) && readsAndWritesText(fields))
  );
}

/** Undefined if the words tell nothing, as `"model"` and `"base"` do. */
function byPurpose(words: string[]): boolean | undefined {
  if (words.some((word) => CHAT.test(word))) return true;
  return words.some((word) => SCORING.test(word) || MEDIA.test(word)) ? false : undefined;
}

/** Among capabilities, "image" or "audio" may be what a chat model can read, so media don't count. */
function hasOnlyOtherCapabilities(fields: Fields): boolean {
  const turnedOn = fields.filter(([path, value]) => path.startsWith("capabilities.") && value === true);
  const names = [...wordsOf(fields, ["capabilities"]), ...turnedOn.map(([path]) => path)];
  return names.length > 0 && names.every((name) => SCORING.test(name));
}

function readsAndWritesText(fields: Fields): boolean {
  // As in "text+image->text".
  const sides = wordsOf(fields, ["modality"]).flatMap((word) => (word.includes("->") ? word.split("->") : []));
  const lists = ["input", "output"].map((side) => wordsOf(fields, [`${side}_modalities`, `modalities.${side}`]).join());
  return [...sides, ...lists].every((side) => side === "" || /text/i.test(side));
}

function wordsOf(fields: Fields, names: string[]): string[] {
  return valuesOf(fields, names)
    .flat()
    .filter((word) => typeof word === "string");
}
