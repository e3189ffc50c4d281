import { printable, type Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { type ReactNode, useEffect, useState } from "react";
import { api, type Started, whyUnread } from "./api.js";
import { feed } from "./feed.js";
import { useAction } from "./notice.js";
import { LIST_LINK, linkTo, NEW_TASK_LINK } from "./route.js";
import { useDraft } from "./use-draft.js";

/** False until the computer has said that the user has turned it on. */
function useMayStart(): boolean {
  const [mayStart, setMayStart] = useState(false);
  useEffect(() => void api.mayStart().then(setMayStart, () => {}), []);
  return mayStart;
}

/** Opens the session's screen, unless its row is about to be replaced. Returns what to tell the user. */
function goTo({ id, message }: Started): string {
  const rows = [...(feed.get().sessions?.values() ?? [])];
  const row = rows.find((each) => each.id === id || (each.launchId === id && !each.id.includes(":pid-")));
  location.hash = row ? linkTo(row.id) : LIST_LINK;
  return message;
}

export function ResumeButton({ session }: { session: Session }): ReactNode {
  const mayStart = useMayStart();
  const { isBusy, act } = useAction();
  if (!mayStart || !hasEnded(session) || session.host !== null) return null;
  return (
    <div className="buttons">
      <button
        type="button"
        className="primary"
        disabled={isBusy}
        onClick={() => act(() => api.resumeSession(session.id), goTo)}
      >
        {isBusy ? "Resuming…" : "Resume"}
      </button>
    </div>
  );
}

export const NewTaskLink = (): ReactNode =>
  useMayStart() && (
    <a className="status onward" href={NEW_TASK_LINK}>
      New task
    </a>
  );

const Choose = ({ name, label, options }: { name: string; label: string; options: string[] }): ReactNode => (
  <label className="field">
    {label}
    <select name={name} required>
      {options.map((option) => (
        <option key={option} value={option}>
          {printable(option)}
        </option>
      ))}
    </select>
  </label>
);

export function NewTaskView(): ReactNode {
  const [choices, setChoices] = useState<{ agents: string[]; folders: string[] } | string>("Looking for folders…");
  const [prompt, setPrompt] = useDraft("task");
  const { isBusy, act } = useAction();
  useEffect(() => void api.taskChoices().then(setChoices, (error: unknown) => setChoices(whyUnread(error))), []);
  if (typeof choices === "string") return <p className="empty">{printable(choices)}</p>;
  if (choices.folders.length === 0)
    return <p className="empty">Start a first session on the computer. Its folder is then offered here.</p>;

  async function start(form: FormData): Promise<void> {
    const task = { agent: String(form.get("agent")), cwd: String(form.get("cwd")), prompt };
    if (await act(() => api.startTask(task), goTo)) setPrompt("");
  }
  return (
    <form
      className="group"
      onSubmit={(event) => {
        event.preventDefault();
        start(new FormData(event.currentTarget));
      }}
    >
      <h2>New task</h2>
      <fieldset className="card whole grey actions" disabled={isBusy}>
        <Choose name="cwd" label="Folder" options={choices.folders} />
        <Choose name="agent" label="Agent or profile" options={choices.agents} />
        <label className="field">
          Prompt
          <textarea required value={prompt} onChange={({ target }) => setPrompt(target.value)} />
        </label>
        <div className="buttons">
          <button type="submit" className="primary">
            {isBusy ? "Starting…" : "Start"}
          </button>
        </div>
      </fieldset>
    </form>
  );
}
