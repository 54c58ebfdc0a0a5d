import { Link } from "wouter";
import { type KernelStyle, kernelStyle } from "../charts/kernelStyles";

const TAIL = 6;

/** Long C++ names differ most at their two ends, so the middle is what gives way. */
export function LongName({ name }: { name: string }) {
  const split = name.length > 3 * TAIL;
  return (
    <span className="middle-clip" title={name}>
      <span className="clip">{split ? name.slice(0, -TAIL) : name}</span>
      {split && <span>{name.slice(-TAIL)}</span>}
    </span>
  );
}

export function Kernel({ name }: { name: string }) {
  const { shape, colour } = kernelStyle(name);
  return (
    <span className="kernel">
      <svg width="10" height="10" viewBox="-5 -5 10 10" aria-hidden="true">
        <path d={shape} fill={colour} />
      </svg>
      <LongName name={name} />
    </span>
  );
}

/** A table's first cell: the kernel, and its case below it. */
export function KernelCell({ name, href, about }: { name: string; href?: string; about: string }) {
  const kernel = <Kernel name={name} />;
  return (
    <>
      {href ? <Link href={href}>{kernel}</Link> : kernel}
      <div className="muted small clip" title={about}>
        {about}
      </div>
    </>
  );
}

/** A line of a history, by its colour and dashes. */
export function LineName({ label, style }: { label: string; style: KernelStyle }) {
  return (
    <span className="kernel">
      <svg width="20" height="10" aria-hidden="true">
        <path
          d="M0 5h20"
          stroke={style.colour}
          strokeWidth="2"
          strokeDasharray={style.dash?.join()}
        />
      </svg>
      <LongName name={label} />
    </span>
  );
}
