/** What `usage` covers unless it is told otherwise. */
export const USUAL_PERIOD = "30d";
