import {
  blocksOf,
  COMPACTED,
  callMark,
  callsInBrief,
  clockTime,
  hasDetails,
  noConversation,
  patchRows,
  pathFrom,
  speakerOf,
} from "@fleet/presentation";
import { type ConversationCall, type ConversationText, printable, type Session } from "@fleet/protocol";
import { memo, type ReactNode } from "react";
import { Fold } from "./Fold.js";
import { Markdown } from "./Markdown.js";
import { Diff } from "./RequestText.js";
import { type LiveConversation, useConversation } from "./use-conversation.js";

function Subagent({ session, id }: { session: Session; id: string }): ReactNode {
  return <Chat session={session} conversation={useConversation(session, id)} isSubagent />;
}

function CallDetails({
  call: { input, output, diffs },
  cwd,
}: {
  call: ConversationCall;
  cwd: string | null;
}): ReactNode {
  return (
    <>
      {input && <pre className="sideways">{printable(input)}</pre>}
      {diffs.map(({ path, patch }, index) => (
        <div key={index}>
          {diffs.length > 1 && <code className="path">{printable(pathFrom(cwd, path))}</code>}
          <Diff rows={patchRows(patch)} />
        </div>
      ))}
      {output && diffs.length === 0 && <pre className="sideways">{printable(output)}</pre>}
    </>
  );
}

function Call({ call, session }: { call: ConversationCall; session: Session }): ReactNode {
  const { result, summary, subagent } = call;
  const heading = (
    <>
      <span role="img" aria-label={result} data-result={result}>
        {callMark(result)}
      </span>
      {printable(summary)}
    </>
  );
  if (!hasDetails(call) && !subagent) return <p className="call">{heading}</p>;
  return (
    <Fold className="call" heading={heading}>
      {() => (subagent ? <Subagent session={session} id={subagent} /> : <CallDetails call={call} cwd={session.cwd} />)}
    </Fold>
  );
}

function Calls({ calls, session }: { calls: ConversationCall[]; session: Session }): ReactNode {
  const each = (): ReactNode => calls.map((call) => <Call key={call.id} call={call} session={session} />);
  if (calls.length === 1) return <div className="calls">{each()}</div>;
  const { counts, failed } = callsInBrief(calls);
  return (
    <Fold
      className="calls"
      heading={
        <>
          {counts}
          {failed && <span className="danger">, {failed}</span>}
        </>
      }
    >
      {each}
    </Fold>
  );
}

const Message = memo(({ item, speaker }: { item: ConversationText; speaker: string }): ReactNode => {
  const { type, text, at } = item;
  if (type === "interruption") return <p className="aside">Interrupted</p>;
  if (type === "error") return <p className="aside danger">{printable(`Error: ${text}`)}</p>;
  if (type === "compaction")
    return (
      <Fold className="aside" heading={COMPACTED}>
        {() => <Markdown text={text} />}
      </Fold>
    );
  return (
    <article className={`message ${type}`}>
      <small>
        {speaker} {at !== null && clockTime(at)}
      </small>
      {type === "answer" ? <Markdown text={text} /> : <p className="prose">{printable(text)}</p>}
    </article>
  );
});

interface Props {
  session: Session;
  conversation: LiveConversation;
  isSubagent?: boolean;
}

export function Chat({ session, conversation: { feed, problem, readEarlier }, isSubagent = false }: Props): ReactNode {
  const notes = [...(problem ? [problem] : []), ...feed.notes];
  const isEmpty = feed.revision !== undefined && feed.items.length === 0 && notes.length === 0;
  return (
    <section className="chat" aria-label={isSubagent ? "Subagent" : "Conversation"}>
      {feed.hasEarlier && (
        <button type="button" onClick={readEarlier}>
          Show earlier
        </button>
      )}
      {blocksOf(feed.items).map((block) =>
        block.type === "calls" ? (
          <Calls key={block.id} calls={block.calls} session={session} />
        ) : (
          <Message key={block.id} item={block} speaker={speakerOf(block, session.tool, isSubagent)} />
        ),
      )}
      {isEmpty && <p className="aside">{noConversation(session)}</p>}
      {notes.map((note) => (
        <p key={note} className="aside">
          {printable(note)}
        </p>
      ))}
    </section>
  );
}
