import { Fragment, type ReactNode } from "react";
import { spelledOut } from "../format/names";

export type Fact = [label: string, value: ReactNode, note?: ReactNode];

function known(facts: Fact[]): Fact[] {
  return facts.filter(([, value]) => value != null && value !== false && value !== "");
}

/** Labelled values. One that is unknown is left out. */
export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl className="facts">
      {known(facts).map(([label, value, note], at) => (
        <Fragment key={at}>
          <dt>{label}</dt>
          <dd>
            {value} {note ? <span className="muted">{note}</span> : null}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** The few figures that a page is about, in large type. */
export function Readouts({ facts }: { facts: Fact[] }) {
  return (
    <dl className="readouts">
      {known(facts).map(([label, value, note]) => (
        <div key={label}>
          <dt className="clip">{label}</dt>
          <dd>{value}</dd>
          {note && <dd className="muted small">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function environmentFacts(environment: Record<string, string | number | boolean>): Fact[] {
  return Object.entries(environment).map(([key, value]) => {
    const [name, unit] = spelledOut(key);
    return [name, value + unit];
  });
}
