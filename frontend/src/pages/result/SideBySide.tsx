import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { resultQuery } from "../../api/series";
import { briefParams } from "../../format/params";
import { quantity, signedPercent } from "../../format/quantity";
import { StateBadge } from "../../ui/Badge";
import { Commit } from "../../ui/Commit";
import { Differences } from "../../ui/Differences";
import { Kernel } from "../../ui/Kernel";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { Diff } from "../../ui/Source";
import { Table } from "../../ui/Table";
import { When } from "../../ui/When";

function Side({ title, id }: { title: string; id: number }) {
  return (
    <Panel title={title} actions={<Link href={`/results/${id}`}>Result {id}</Link>}>
      <Loaded query={useQuery(resultQuery(id))}>
        {({ kernel, status, params, testbed, run }) => (
          <div className="stack tight">
            <div className="row">
              <Kernel name={kernel} />
              <StateBadge state={status} />
            </div>
            {run.commit && (
              <div>
                <Commit {...run.commit} />
              </div>
            )}
            <p className="muted small wrap">
              {[briefParams(params), testbed].filter(Boolean).join(" · ")} ·{" "}
              <When time={run.started_at} />
            </p>
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

function change({ before, after }: Schemas["Figure"]): string {
  if (before === null || after === null || before === after) return "";
  return before === 0 ? "new" : signedPercent((after - before) / Math.abs(before));
}

function Contrast({
  contrast: { figures, launch, environment, sources },
}: {
  contrast: Schemas["SideBySide"];
}) {
  return (
    <div className="columns">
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
              title: "Before",
              className: "number",
              cell: ({ before, unit }) => quantity(before, unit),
            },
            {
              title: "After",
              className: "number",
              cell: ({ after, unit }) => quantity(after, unit),
            },
            {
              title: "Change",
              className: "number",
              cell: (figure) => <strong>{change(figure)}</strong>,
            },
          ]}
        />
      </Panel>
      <div className="stack">
        {sources.map(({ path, diff }) => (
          <Panel key={path} title={path} flush>
            <Diff path={path} diff={diff} />
          </Panel>
        ))}
        {sources.length === 0 && (
          <Panel title="Source">
            <p className="muted">Nothing recorded differs.</p>
          </Panel>
        )}
        {launch.length > 0 && <Differences title="Launch and build" rows={launch} />}
        <Differences title="Environment" rows={environment} />
      </div>
    </div>
  );
}

export function SideBySide({ baseId, headId }: { baseId: number; headId: number }) {
  const path = { result_id: headId, base_id: baseId };
  const query = useQuery({
    queryKey: ["beside", path],
    queryFn: () => reply(api.GET("/results/{result_id}/beside/{base_id}", { params: { path } })),
  });
  return (
    <Loaded query={query}>
      {(contrast) => (
        <>
          <div className="columns">
            <Side title="Before" id={baseId} />
            <Side title="After" id={headId} />
          </div>
          <Contrast contrast={contrast} />
        </>
      )}
    </Loaded>
  );
}
