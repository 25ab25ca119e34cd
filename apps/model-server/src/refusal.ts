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
