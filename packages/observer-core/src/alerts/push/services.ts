import type { Alert } from "@fleet/protocol";

/** What is posted as JSON, and where. */
export interface Post {
  url: URL;
  body: unknown;
}

const forSlack = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// An alert's two lines stay far below each service's limit on a message.
export const SERVICES = {
  /** The JSON form goes to the server's root. Unlike headers, it takes any text as it is. */
  ntfy: (url: URL, { title, body, reason }: Alert): Post => {
    const [, root = "/", topic] = /^(.*\/)([^/]+)\/?$/.exec(url.pathname) ?? [];
    return {
      url: Object.assign(new URL(url), { pathname: root }),
      body: { topic, title, message: body, priority: reason === "done" ? 3 : 4 },
    };
  },
  slack: (url: URL, { title, body }: Alert): Post => ({
    url,
    body: { text: forSlack(`${title}\n${body}`), mrkdwn: false, unfurl_links: false, unfurl_media: false },
  }),
  webhook: (url: URL, alert: Alert): Post => ({ url, body: alert }),
};
