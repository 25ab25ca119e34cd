export interface Refusal {
  status: number;
  type: string;
  message: string;
}

export const MAX_REQUEST_BYTES = 32_000_000;

export const TOO_LARGE: Refusal = {
  status: 413,
  type: "request_too_large",
  message: "Request exceeds the maximum size",
};

export function unknownModel(id: string): Refusal {
  return { status: 404, type: "not_found_error", message: `model: ${id}` };
}

export function invalid(message: string): Refusal {
  return { status: 400, type: "invalid_request_error", message };
}

/** A problem is the rest of its path and then its text, so that each level can put its own path in front. */
export function firstProblem<T>(
  path: string,
  items: T[],
  check: (item: T, index: number) => string | undefined,
): string | undefined {
  for (const [index, item] of items.entries()) {
    const problem = check(item, index);
    if (problem) return `${path}.${index}${problem}`;
  }
  return undefined;
}
