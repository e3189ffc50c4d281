import { readJson, unlessUnavailable, writeJson } from "@fleet/system";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import newer from "./newer-prices.json" with { type: "json" };
import { Rates } from "./rates.js";

/** Raise the number whenever `lookUp` would find other rates in the same lists. */
const VERSION = `1 ${manifest.dependencies["@pydantic/genai-prices"]} ${newer.source}`;

/** `day` counts from 1970, and is null if the rates hold on every day. `rates` is null if the list has none. */
const Entry = z.object({ model: z.string(), day: z.number().nullable(), rates: Rates.nullable() });
type Entry = z.infer<typeof Entry>;
const RatesFile = z.object({ version: z.literal(VERSION), entries: z.array(Entry) });

/** What has been looked up in the price list. Loading the list takes longer than summing up a month. */
export class KnownRates {
  readonly #file: string | undefined;
  readonly #byModel = new Map<string, Map<Entry["day"], Entry>>();

  /** With no file, nothing is kept from one command to the next. */
  constructor(file?: string) {
    this.#file = file;
    if (file) for (const entry of RatesFile.safeParse(readJson(file)).data?.entries ?? []) this.add(entry);
  }

  get isEmpty(): boolean {
    return this.#byModel.size === 0;
  }

  get(model: string, day: number): Entry | undefined {
    const days = this.#byModel.get(model);
    return days?.get(day) ?? days?.get(null);
  }

  add(entry: Entry): Entry {
    this.#byModel.set(entry.model, (this.#byModel.get(entry.model) ?? new Map()).set(entry.day, entry));
    return entry;
  }

  save(): void {
    const file = this.#file;
    const entries = [...this.#byModel.values()].flatMap((days) => [...days.values()]);
    if (file) unlessUnavailable(() => writeJson(file, { version: VERSION, entries }));
  }
}
