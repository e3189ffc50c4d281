import type { Reason } from "@fleet/protocol";

/** The cause of a failed turn, from an HTTP status or the words of an error. */
export function failureReason(error: string): Reason {
  if (/\b429\b|rate.?limit|usage.?limit|too many requests|quota/i.test(error)) return "rate_limit";
  if (/\b402\b|billing|credit balance/i.test(error)) return "billing";
  if (/\b40[13]\b|unauthori[sz]ed|authenticat|oauth|api.?key/i.test(error)) return "auth";
  return "api";
}
