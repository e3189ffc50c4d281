import { childrenOf, type MarkdownToken, parseMarkdown, webAddress } from "@fleet/presentation";
import { Fragment, memo, type ReactNode } from "react";

const all = (tokens: readonly MarkdownToken[]): ReactNode =>
  tokens.map((token, index) => <Fragment key={index}>{element(token)}</Fragment>);
const inside = (token: Parameters<typeof childrenOf>[0]): ReactNode => all(childrenOf(token));

/** The words of a link can claim anything, so where it leads is shown beside them. */
function link(words: ReactNode, text: string, href: string): ReactNode {
  const address = webAddress(href);
  if (!address)
    return text === href || href === `mailto:${text}` ? (
      words
    ) : (
      <>
        {words} <small>({href})</small>
      </>
    );
  return (
    <a href={address} target="_blank" rel="noopener noreferrer">
      {words}
      {address !== text && address !== `${text}/` && <small> ({address})</small>}
    </a>
  );
}

function table({ header, rows, align }: Extract<MarkdownToken, { type: "table" }>): ReactNode {
  const cells = (row: typeof header, Cell: "th" | "td"): ReactNode =>
    row.map((cell, column) => (
      <Cell key={column} className={align[column] ?? undefined}>
        {inside(cell)}
      </Cell>
    ));
  return (
    <div className="sideways">
      <table>
        <thead>
          <tr>{cells(header, "th")}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{cells(row, "td")}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function element(token: MarkdownToken): ReactNode {
  switch (token.type) {
    case "space":
      return null;
    case "heading":
      return token.depth < 3 ? <h3>{inside(token)}</h3> : <h4>{inside(token)}</h4>;
    case "paragraph":
      return <p>{inside(token)}</p>;
    case "blockquote":
      return <blockquote>{inside(token)}</blockquote>;
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{inside(item)}</li>);
      return token.ordered ? <ol start={token.start || undefined}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return table(token);
    case "code":
      return <pre className="sideways">{token.text}</pre>;
    case "hr":
      return <hr />;
    case "br":
      return <br />;
    case "strong":
      return <strong>{inside(token)}</strong>;
    case "em":
      return <em>{inside(token)}</em>;
    case "del":
      return <del>{inside(token)}</del>;
    case "codespan":
      return <code>{token.text}</code>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "link":
      return link(inside(token), token.text, token.href);
    case "image":
      // Fetching a picture would tell its server what its address holds.
      return (
        <small>
          [image: {token.text}] ({token.href})
        </small>
      );
    case "text":
      return token.tokens ? inside(token) : token.text;
    case "escape":
      return token.text;
    default:
      return <span className="prose">{token.raw}</span>;
  }
}

/** An agent's Markdown, drawn with elements of the page's own. HTML in it is shown as text. */
export const Markdown = memo(
  ({ text }: { text: string }): ReactNode => <div className="markdown">{all(parseMarkdown(text))}</div>,
);
