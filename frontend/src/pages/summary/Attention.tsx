import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { counted } from "../../format/quantity";
import { Badge, StateBadge } from "../../ui/Badge";
import { Change } from "../../ui/Change";
import { Panel } from "../../ui/Panel";
import { withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { useScope } from "../ScopeFilters";
import { KernelLines } from "./KernelLines";

const SHOWN = 3;

function Kind({
  list,
  more,
  figure,
}: {
  list: Schemas["KernelList"];
  more: string;
  figure: (entry: Schemas["ListedKernel"]) => ReactNode;
}) {
  const rest = { ...list, top: list.top.slice(SHOWN) };
  return (
    list.kernels > 0 && (
      <div className="ruled">
        <KernelLines list={list} figure={figure} limit={SHOWN} />
        {list.kernels > SHOWN && (
          <details className="rest">
            <summary className="muted">
              {counted(list.kernels - SHOWN, "more kernel")} {more}
            </summary>
            <KernelLines list={rest} figure={figure} />
          </details>
        )}
      </div>
    )
  );
}

export function Attention({ summary }: { summary: Schemas["Summary"] }) {
  const { regressions, failing, quiet, unsettled, project, stale_since } = summary;
  const all = withQuery("/regressions", { project, testbed: useScope().testbed });
  const count = regressions.length + failing.kernels + quiet.kernels + unsettled.kernels;
  return (
    <Panel
      title="Needs attention"
      actions={
        regressions.length + quiet.kernels > 0 && (
          <Link href={all}>{regressions.length > SHOWN ? "All regressions" : "Triage"}</Link>
        )
      }
      flush
    >
      <div className="ruled">
        {stale_since && (
          <p className="padded">
            The newest usable result is from <When time={stale_since} />. Excluded results and those
            of dirty trees do not count.
          </p>
        )}
        {count === 0 && !stale_since && (
          <p className="padded muted">No regression is open, and no kernel fails or is quiet.</p>
        )}
        {regressions.length > 0 && (
          <ul className="ruled">
            {regressions.slice(0, SHOWN).map(({ id, title, state }) => (
              <li key={id} className="entry">
                <Link className="two-lines wrap" href={`/regressions/${id}`}>
                  {title}
                </Link>
                <StateBadge state={state} />
              </li>
            ))}
          </ul>
        )}
        <Kind
          list={failing}
          more="failing"
          figure={({ status }) => <StateBadge state={status} />}
        />
        <Kind
          list={quiet}
          more="gone quiet"
          figure={({ measured_at }) => (
            <>
              <Badge tone="warn">quiet</Badge>
              <div className="muted small">
                last result <When time={measured_at} />
              </div>
            </>
          )}
        />
        <Kind
          list={unsettled}
          more="with one slow point"
          figure={({ amount, unit }) => (
            <>
              <Change change={amount} unit={unit} />
              <div className="muted small">in its newest point only</div>
            </>
          )}
        />
      </div>
    </Panel>
  );
}
