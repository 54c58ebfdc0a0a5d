import type { ReactNode } from "react";

interface Props {
  title?: ReactNode;
  note?: ReactNode;
  actions?: ReactNode;
  /** The content reaches the edges, as a table does. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, note, actions, flush, children }: Props) {
  return (
    <section className="panel">
      {title && (
        <header>
          <h2 className="clip">{title}</h2>
          {note && <span className="muted small wrap">{note}</span>}
          {actions && <div className="row push">{actions}</div>}
        </header>
      )}
      {flush ? children : <div className="padded stack">{children}</div>}
    </section>
  );
}
