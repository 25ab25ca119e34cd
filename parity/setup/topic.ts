import type { Host } from "@pi-claude/testbed";

/** What one seed showed. */
export interface Comparison {
  /** How many things were compared, by kind, such as `{ names: 12, texts: 30 }`. */
  compared: Record<string, number>;
  differences: Difference[];
}

export interface Difference {
  /** The input, and what each program made of it. */
  detail: string;
  /** The first cell of its row in the manual's table of deliberate differences. Without it, this is a fault. */
  deliberate?: string;
}

/** Each file in `topics/` exports one under the name `compare`. The same seed gives the same home and project. */
export type Compare = (seed: number, host: Host) => Promise<Comparison>;
