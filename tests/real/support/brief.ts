/**
 * A brief run, as CI makes, tries each behaviour on one or two real agents, and leaves out its repeats on the others.
 * Every agent is still started, resumed and brought to the main moments of the state table.
 */
export const IS_BRIEF = Boolean(process.env.FLEET_TEST_BRIEF);

export const unlessBrief = <T>(...repeats: T[]): T[] => (IS_BRIEF ? [] : repeats);
