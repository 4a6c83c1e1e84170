import type { Problem, ProblemCode } from "../../generated/server";
import { isRecord } from "../storage";

/** The server refused a call. */
export class ApiError extends Error {
  readonly code: ProblemCode;
  readonly status: number;
  readonly retryAfterMs: number | undefined;

  constructor(problem: Problem) {
    super(problem.detail);
    this.name = "ApiError";
    this.code = problem.code;
    this.status = problem.status;
    this.retryAfterMs = problem.retryAfterMs;
  }
}

/** Nothing readable came back, so the call may or may not have been carried out. */
export class NoAnswer extends Error {
  override name = "NoAnswer";
}

/** A proxy's error page is not the server's word, and counts as no answer. */
export function errorFrom(body: unknown): ApiError | NoAnswer {
  const isProblem = isRecord(body) && typeof body.code === "string" && typeof body.status === "number";
  return isProblem ? new ApiError(body as Problem) : new NoAnswer("The reply was not the game server's.");
}

/** Whether the same request, with the same key, should be sent again. */
export function isTransient(error: unknown): boolean {
  return error instanceof NoAnswer || (error instanceof ApiError && (error.status === 429 || error.status >= 500));
}

export function codeOf(error: unknown): ProblemCode | "no_answer" | "unexpected" {
  if (error instanceof ApiError) return error.code;
  return error instanceof NoAnswer ? "no_answer" : "unexpected";
}
