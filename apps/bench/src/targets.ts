import type { Table } from "./table.ts";

type ByTransport = Partial<Record<"cli" | "oauth", number>>;

const both = (limit: number): ByTransport => ({ cli: limit, oauth: limit });

/** Each target is an upper limit on a ratio. */
const TARGETS = {
  steadyBill: { name: "Billed input against pi's provider, `workload`", limits: both(1.05) },
  dayBill: { name: "Billed input against pi's provider, the worst part of `day`", limits: both(1.05) },
  unattendedBill: { name: "Billed input against pi's provider at its default, `unattended`", limits: { oauth: 1.02 } },
  step: { name: "Reply to next request, against the bridge", limits: both(2) },
  prompt: { name: "Prompt to request, against the bridge", limits: both(1 / 6) },
  growth: { name: "Reply to next request at 1,000 rounds, against 20 rounds", limits: both(3) },
  firstPrint: { name: "A whole pi -p against pi's provider, first run", limits: { cli: 1.8, oauth: 1.5 } },
  laterPrint: { name: "A whole pi -p against pi's provider, later runs", limits: { cli: 1.5, oauth: 1.2 } },
};

/** Stands for the ratio of a run that did less than the one that it is set against. */
export const NOT_COMPARABLE = Number.POSITIVE_INFINITY;

export type Ratios = { [Key in keyof typeof TARGETS]?: ByTransport };

/** What a section measured. */
export interface Result extends Table {
  ratios?: Ratios;
}

/** The targets that these sections bear on. */
export function targets(results: Result[]): Table {
  const measured: Ratios = Object.assign({}, ...results.map(({ ratios }) => ratios));
  const rows = Object.entries<{ name: string; limits: ByTransport }>(TARGETS).flatMap(([key, { name, limits }]) => {
    const found = measured[key as keyof Ratios];
    return found ? [[name, ...cells(found.cli, limits.cli), ...cells(found.oauth, limits.oauth)]] : [];
  });
  return { title: "Targets", columns: ["", "cli", "at most", "oauth", "at most"], rows };
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}

function cells(ratio: number | undefined, limit: number | undefined): string[] {
  if (ratio === undefined || limit === undefined) return ["", ""];
  return [`${written(ratio, limit)}${ratio <= limit ? "" : ", missed"}`, written(limit, limit)];
}

function written(ratio: number, limit: number): string {
  if (ratio === NOT_COMPARABLE) return "lost a prompt";
  return limit < 1 ? `1/${(1 / ratio).toFixed(1)}` : times(ratio);
}
