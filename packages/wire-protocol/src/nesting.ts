/** Deeper JSON parses, but then overflows the stack of whatever copies or stores it. */
export const MAX_NESTING = 256;

/** Whether JSON text, whole or partial, opens more than `MAX_NESTING` levels. One pass, which builds nothing. */
export function nestsTooDeeply(json: string): boolean {
  return json.length > MAX_NESTING && watchNesting()(json);
}

/**
 * `nestsTooDeeply` for text that comes in parts. Give the function each part in turn.
 * @internal
 */
export function watchNesting(): (part: string) => boolean {
  let depth = 0;
  let quoted = false;
  let escaped = false;
  return (part) => {
    for (let at = 0; at < part.length; at++) {
      const character = part[at];
      if (escaped) escaped = false;
      else if (character === '"') quoted = !quoted;
      else if (quoted) escaped = character === "\\";
      else if (character === "]" || character === "}") depth--;
      else if ((character === "[" || character === "{") && ++depth > MAX_NESTING) return true;
    }
    return false;
  };
}
