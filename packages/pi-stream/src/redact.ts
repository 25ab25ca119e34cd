// An entry point of its own, for callers that need nothing else of this package.

export interface Secrets {
  /** The values of its variables whose names suggest a secret are taken out. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Values that are known to be secret, such as a token in use. */
  values?: readonly string[];
  /** What stands in for a secret. Default: `"[secret]"`. */
  mark?: string;
}

const SECRET_NAME = /TOKEN|KEY|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|HEADERS/i;
/** A shorter value of a variable is a flag or a count, and would match all over a text. */
const MIN_LENGTH = 8;
/** Anthropic's keys, a bearer token, a JSON Web Token, and the user and password of a URL. */
const SECRET_SHAPE =
  /sk-ant-[\w-]+|(?<=Bearer )[\w.~+/=-]{16,}|\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*|(?<=:\/\/)[^\s/@]+(?=@)/g;

/** Takes the given secrets out of a text, and whatever looks like one. */
export function redact(text: string, { env = {}, values = [], mark = "[secret]" }: Secrets = {}): string {
  // Longest first, or a secret that contains another would be left in pieces.
  const secrets = [...values, ...secretsIn(env)].filter(Boolean).sort((a, b) => b.length - a.length);
  const parts = secrets.reduce((rest, secret) => rest.flatMap((part) => part.split(asPattern(secret))), [text]);
  return parts.join(mark).replace(SECRET_SHAPE, () => mark);
}

/** Local servers take a token such as `t` or `none`. That is a secret only where it stands as a word of its own. */
function asPattern(secret: string): string | RegExp {
  if (!/^(?:.{1,3}|[a-z]{1,7})$/i.test(secret)) return secret;
  const escaped = secret.replace(/\W/g, "\\$&");
  // An escaped space or line break ends a word too.
  return new RegExp(String.raw`(?:(?<![a-zA-Z\d]|[a-z]['’])|(?<=%20|\\[nrt]))${escaped}(?![a-zA-Z\d])`);
}

function secretsIn(env: NonNullable<Secrets["env"]>): string[] {
  return Object.entries(env)
    .filter(([name]) => SECRET_NAME.test(name))
    .flatMap(([name, value = ""]) => (/HEADERS/i.test(name) ? [value, ...headerValues(value)] : value))
    .map((value) => value.trim())
    .filter((value) => value.length >= MIN_LENGTH);
}

/** A server quotes one header's value, not the whole list. */
function headerValues(list: string): string[] {
  return list.split("\n").map((line) => line.slice(line.indexOf(":") + 1));
}
