import * as z from "zod";

/** A field that reads as null when it is missing or of the wrong type, so that one bad field never loses the rest. */
export const lenient = <T extends z.ZodType>(schema: T) => schema.nullable().default(null).catch(null);

/** One of `Known` today. A later release may add more, so any string is accepted. */
export type Open<Known extends string> = Known | (string & {});

export const openEnum = <const Known extends string>(known: readonly Known[]): z.ZodType<Open<Known>, Open<Known>> =>
  z
    .string()
    .min(1)
    .max(64)
    .meta({ examples: [...known] });

export const text = lenient(z.string());
export const count = lenient(z.number().int().nonnegative());
export const flag = lenient(z.boolean());

/** A field that an earlier release doesn't send. One of the wrong type reads as missing. */
export const added = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
