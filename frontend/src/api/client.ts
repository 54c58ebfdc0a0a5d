import createClient from "openapi-fetch";
import { inFormTerms } from "../format/refusals";
import { BASE } from "./base";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** The server takes a write by cookie only with this header, which no other site can send. */
export const api = createClient<paths>({
  baseUrl: `${BASE}/api/v1`,
  headers: { "X-Requested-With": "kernelwatch" },
});

export class ApiError extends Error {
  /** 0 when no reply came. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  get isPassing(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

/** The data of a reply, or an `ApiError` with the server's own words. */
export async function reply<Data>(
  request: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await request.catch((cause: Error) => {
    throw cause.name === "AbortError" ? cause : new ApiError(0, "The server cannot be reached.");
  });
  if (response.ok) return data as Data;
  const { detail, field }: { detail?: string; field?: string } =
    error instanceof Object ? error : {};
  const message = inFormTerms(String(detail ?? ""), field);
  throw new ApiError(response.status, message || `The server answered ${response.status}.`);
}
