import { type Mode, printable } from "@fleet/protocol";
import { type ReactNode, useId } from "react";

interface Props {
  modes: readonly Mode[];
  chosen: Mode;
  onChange(id: string): void;
}

/** The permission modes that may follow a plan's approval. */
export function Modes({ modes, chosen, onChange }: Props): ReactNode {
  const name = useId();
  return (
    <fieldset className="question">
      <legend>Once approved</legend>
      {modes.map(({ id, label, asks }) => (
        <label key={id} className="option">
          <input type="radio" name={name} checked={id === chosen.id} onChange={() => onChange(id)} />
          <span>
            {printable(label)}
            {!asks && <small>It will ask you less, or not at all.</small>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
