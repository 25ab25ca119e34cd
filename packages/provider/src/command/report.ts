/** A paragraph, or a label with its text. */
export type Line = string | [label: string, text: string];

export interface Report {
  /** A string is shown as it is. */
  lines: Line[] | string;
  /** Makes a pi without a UI exit with 1. */
  failed?: boolean;
}

/** Rows that another report can add to. */
export type Rows = Report & { lines: Line[] };
