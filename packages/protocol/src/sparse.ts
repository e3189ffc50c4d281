import type * as z from "zod";

/**
 * Gives what `schema.safeParse(value).data` gives, for JSON, but checks only the fields that are there. An event has a
 * few of its fifty, and checking that the others are missing would be most of the observer's work.
 */
export function sparseReader<Schema extends z.ZodObject>(
  schema: Schema,
): (value: unknown) => z.infer<Schema> | undefined {
  const fields = new Map<string, z.ZodType>(Object.entries(schema.shape));
  const defaults = Object.fromEntries([...fields].map(([name, field]) => [name, field.safeParse(undefined).data]));
  const required = [...fields].filter(([, field]) => !field.safeParse(undefined).success).map(([name]) => name);
  // V8 is slow to copy an object that was built key by key, so the template is rebuilt with JSON.parse.
  const blank = JSON.parse(JSON.stringify(defaults, (name, value) => (required.includes(name) ? null : value)));

  return (value) => {
    if (typeof value !== "object" || value === null || !required.every((name) => name in value)) return undefined;
    const read = { ...blank };
    for (const name in value) {
      const result = fields.get(name)?.safeParse(value[name as keyof object]);
      if (result?.success) read[name] = result.data;
      else if (result) return undefined;
    }
    return read;
  };
}
