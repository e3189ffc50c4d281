import { withSession } from "@fleet/observer-core/client";
import { sources } from "../../shared/context.js";
import { printLastAnswer } from "./print.js";

export const showLastAnswer = (selector: string): Promise<void> => withSession(sources, selector, printLastAnswer);
