import type { Table } from "./table.ts";

/** Each target is an upper limit on a ratio. */
const TARGETS = {
  steadyBill: { name: "Billed input against pi's provider, `workload`", limit: 1.05 },
  dayBill: { name: "Billed input against pi's provider, the worst part of `day`", limit: 1.05 },
  step: { name: "Reply to next request, against the bridge", limit: 2 },
  prompt: { name: "Prompt to request, against the bridge", limit: 1 / 6 },
  growth: { name: "Reply to next request at 1,000 rounds, against 20 rounds", limit: 3 },
};

/** Stands for the ratio of a run that did less than the one that it is set against. */
export const NOT_COMPARABLE = Number.POSITIVE_INFINITY;

export type Ratios = { [Key in keyof typeof TARGETS]?: { cli: number; oauth: number } };

/** What a section measured. */
export interface Result extends Table {
  ratios?: Ratios;
}

/** The targets that these sections bear on. */
export function targets(results: Result[]): Table {
  const measured: Ratios = Object.assign({}, ...results.map(({ ratios }) => ratios));
  const rows = Object.entries(TARGETS).flatMap(([key, { name, limit }]) => {
    const found = measured[key as keyof Ratios];
    const cell = (ratio: number): string => `${written(ratio, limit)}${ratio <= limit ? "" : ", missed"}`;
    return found ? [[name, written(limit, limit), cell(found.cli), cell(found.oauth)]] : [];
  });
  return { title: "Targets", columns: ["", "At most", "cli", "oauth"], rows };
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}

function written(ratio: number, limit: number): string {
  if (ratio === NOT_COMPARABLE) return "lost a prompt";
  return limit < 1 ? `1/${(1 / ratio).toFixed(1)}` : times(ratio);
}
