import { type ReactNode, useEffect } from "react";

interface Props {
  title: string;
  /** In place of the title, where the heading is more than text. */
  heading?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, heading, about, actions, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Kernelwatch`;
  }, [title]);
  return (
    <div className="stack">
      <div className="heading">
        <div>
          <h1 title={title}>{heading ?? title}</h1>
          {about && <div className="row muted wrap">{about}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
