import type { ValueSchema } from "./settings.ts";

/** `expected` completes "must be". It never holds the value, which may be a secret. */
export type Checked = { type: "valid"; value: unknown } | { type: "invalid"; expected: string };

export function checkValue(schema: ValueSchema, value: unknown): Checked {
  // In "C:\tools\new.exe", JSON reads a tab and a line break.
  const first: unknown = Array.isArray(value) ? value[0] : value;
  if (typeof first === "string" && /\p{Cc}/u.test(first.replace(/[\r\n]+$/, ""))) {
    return { type: "invalid", expected: "free of control characters (in a path, write / or \\\\ for each \\)" };
  }
  switch (schema.type) {
    case "boolean":
      return verdict(typeof value === "boolean", value, "true or false, without quotes");
    case "integer":
    case "number": {
      const { type, minimum, maximum } = schema;
      const fits = typeof value === "number" && value >= minimum && value <= maximum;
      const expected = `a ${type === "integer" ? "whole " : ""}number from ${minimum} to ${maximum}, without quotes`;
      return verdict(fits && (type === "number" || Number.isInteger(value)), value, expected);
    }
    case "array": {
      const isList = Array.isArray(value) && value.every((item) => typeof item === "string");
      const isFilled = isList && value.length >= schema.minItems && value[0]?.trim() !== "";
      return verdict(isFilled, value, 'a list with one string for each word, such as ["first", "second"]');
    }
    case "object": {
      const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
      const fits = isObject && Object.values(value).every((item) => item === null || typeof item === "string");
      return verdict(fits, value, 'an object whose values are strings or null, such as { "audience": "api" }');
    }
    case "string":
      return checkText(schema, typeof value === "string" ? value.trim() : "");
  }
}

function checkText(schema: ValueSchema & { type: "string" }, text: string): Checked {
  if (schema.enum) {
    const choice = schema.enum.find((name) => name === text.toLowerCase());
    return verdict(choice !== undefined, choice, schema.enum.map((name) => `"${name}"`).join(" or "));
  }
  if (schema.format === "uri") {
    const isUrl = URL.canParse(text) && new RegExp(schema.pattern ?? "", "i").test(text);
    return verdict(isUrl, text, "a full URL, such as https://example.com");
  }
  return verdict(text !== "", text, "a string that is not empty");
}

function verdict(isValid: boolean, value: unknown, expected: string): Checked {
  return isValid ? { type: "valid", value } : { type: "invalid", expected };
}
