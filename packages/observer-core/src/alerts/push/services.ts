import { type Alert, FleetError } from "@fleet/protocol";

/** What is posted as JSON, and where. */
export interface Post {
  url: URL;
  body: unknown;
  /** For a service that sends no `Retry-After` with a 429: the milliseconds until it takes a request again. */
  refillsIn?(reason: string): number;
}

const forSlack = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// An alert's two lines stay far below each service's limit on a message.
export const SERVICES = {
  /** The JSON form goes to the server's root. Unlike headers, it takes any text as it is. */
  ntfy: (url: URL, { title, body, reason, url: click }: Alert): Post => {
    const [, root = "/", topic] = /^(.*\/)([^/]+)\/?$/.exec(url.pathname) ?? [];
    if (!/^[\w-]{1,64}$/.test(topic ?? ""))
      throw new FleetError("push.ntfy must end in a topic of 1 to 64 letters, digits, - and _.");
    return {
      url: Object.assign(new URL(url), { pathname: root }),
      // It gives one more request every 5 s, and more messages only on the next day.
      refillsIn: (reason) => (/daily/.test(reason) ? Number.POSITIVE_INFINITY : 5000),
      body: { topic, title, message: body, click, priority: reason === "done" ? 3 : 4 },
    };
  },
  slack: (url: URL, { title, body, url: link }: Alert): Post => ({
    url,
    body: {
      text: forSlack([title, body, link].filter(Boolean).join("\n")),
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    },
  }),
  webhook: (url: URL, alert: Alert): Post => ({ url, body: alert }),
};
