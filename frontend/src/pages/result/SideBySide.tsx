import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { resultQuery } from "../../api/results";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { quantity, signedPercent } from "../../format/quantity";
import type { Caveat } from "../../format/share";
import { StateBadge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Differences } from "../../ui/Differences";
import { Kernel } from "../../ui/Kernel";
import { KernelShifts } from "../../ui/KernelShifts";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { ShareOfLimit } from "../../ui/ShareOfLimit";
import { Diff } from "../../ui/Source";
import { Table } from "../../ui/Table";
import { When } from "../../ui/When";
import { SassChanges } from "./MachineCode";

function Side({ id }: { id: number }) {
  return (
    <Panel>
      <Loaded query={useQuery(resultQuery(id))}>
        {({ kernel, status, params, testbed, run }) => (
          <div className="stack tight">
            <div className="row">
              <Kernel name={kernel} />
              <StateBadge state={status} />
              <Link className="push" href={`/results/${id}`}>
                Result {id}
              </Link>
            </div>
            {run.commit && (
              <div>
                <Commit {...run.commit} />
              </div>
            )}
            <p className="muted small wrap">
              {dotted(briefParams(params), testbed)} · <When time={run.started_at} />
            </p>
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

function difference({ before, after, before_caveat, after_caveat }: Schemas["Figure"]): string {
  if (before_caveat || after_caveat) return "";
  if (before === null || after === null || before === after) return "";
  return before === 0 ? "new" : signedPercent((after - before) / Math.abs(before));
}

function written(value: number | null, unit: string, caveat: Caveat) {
  return caveat ? <ShareOfLimit share={value} caveat={caveat} /> : quantity(value, unit);
}

function Figures({ figures, sides }: { figures: Schemas["Figure"][]; sides: [string, string] }) {
  return (
    <Panel
      title="Figures"
      note="One result each. Only a history or a comparison knows the noise."
      flush
    >
      <Table
        label="Figures"
        rows={figures}
        columns={[
          { title: "What", className: "value", cell: ({ name }) => name },
          {
            title: sides[0],
            className: "number",
            cell: (row) => written(row.before, row.unit, row.before_caveat),
          },
          {
            title: sides[1],
            className: "number",
            cell: (row) => written(row.after, row.unit, row.after_caveat),
          },
          {
            title: "Difference",
            className: "number",
            cell: (row) => <strong>{difference(row)}</strong>,
          },
        ]}
      />
    </Panel>
  );
}

export function SideBySide({ baseId, head }: { baseId: number; head: Schemas["ResultDetail"] }) {
  const path = { result_id: head.id, base_id: baseId };
  const query = useQuery({
    queryKey: ["beside", path],
    queryFn: () => reply(api.GET("/results/{result_id}/beside/{base_id}", { params: { path } })),
  });
  return (
    <Loaded query={query}>
      {(found) => {
        const { before, figures, launch, environment, sources } = found;
        // A program's files may differ with no diff to show, as after `run --save`.
        const mayDiffer =
          Boolean(head.method) && before.build?.source_hash !== head.build?.source_hash;
        const sides: [string, string] =
          before.kernel === head.kernel ? ["Before", "After"] : [before.kernel, head.kernel];
        return (
          <>
            <div className="columns">
              <Side id={baseId} />
              <Side id={head.id} />
            </div>
            <div className="columns">
              <Figures figures={figures} sides={sides} />
              <div className="stack">
                {launch.length > 0 && (
                  <Differences title="Launch and build" rows={launch} sides={sides} />
                )}
                <Differences title="Environment" rows={environment} sides={sides} />
                {sources.length === 0 &&
                  !mayDiffer &&
                  before.build?.source_hash &&
                  head.build?.source_hash && <Differences title="Source" rows={[]} />}
              </div>
            </div>
            <KernelShifts shifts={found.kernels} />
            {sources.map(({ path, diff }) => (
              <Diff key={path} path={path} diff={diff} />
            ))}
            <SassChanges sides={found} names={sides} />
          </>
        );
      }}
    </Loaded>
  );
}
