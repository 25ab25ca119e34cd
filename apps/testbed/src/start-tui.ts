import { stripVTControlCharacters } from "node:util";
import type { Host } from "./hosts.ts";
import { DEFAULT_TIMEOUT_MS, type PiOptions, piArguments } from "./launch-pi.ts";
import type { Sandbox } from "./sandbox.ts";
import { until } from "./until.ts";

export interface Tui {
  type(keys: string): void;
  /** Waits for `text`, then gives all that pi has drawn, without colours and with white space folded. */
  shows(text: string): Promise<string>;
}

/** Starts pi's own interface in a terminal made by Linux's `script`. It ends with the sandbox. */
export function startTui(box: Sandbox, host: Host, options: PiOptions & { rows?: number } = {}): Tui {
  const words = [host.node, ...piArguments(host, options)].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const child = box.spawn(
    "script",
    ["-qc", `stty cols 100 rows ${options.rows ?? 50}; exec ${words.join(" ")}`, "/dev/null"],
    options,
  );
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    output += chunk;
  });
  const drawn = (): string => stripVTControlCharacters(output).replace(/\s+/g, " ");
  return {
    type: (keys) => void child.stdin.write(keys),
    shows: (text) => until(() => drawn().includes(text) && drawn(), `"${text}" on the screen`, DEFAULT_TIMEOUT_MS),
  };
}
