import { type ReactNode, useState } from "react";

interface Props {
  heading: ReactNode;
  className?: string;
  startsOpen?: boolean;
  /** Called only while it is open, so that what is folded costs nothing. */
  children(): ReactNode;
}

export function Fold({ heading, className, startsOpen = false, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      className={className}
      open={isOpen}
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    >
      <summary>{heading}</summary>
      {isOpen && children()}
    </details>
  );
}
