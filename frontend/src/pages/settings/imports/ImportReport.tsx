import { Link } from "wouter";
import type { Schemas } from "../../../api/client";
import { describeParams } from "../../../format/params";
import { counted, quantity } from "../../../format/quantity";
import { StateBadge } from "../../../ui/Badge";
import { Kernel } from "../../../ui/Kernel";
import { Notice } from "../../../ui/Notice";
import { Panel } from "../../../ui/Panel";
import { ServerText } from "../../../ui/ServerText";
import { Table } from "../../../ui/Table";
import { withQuery } from "../../../ui/useSearch";

const PREVIEW_ROWS = 50;

export function ImportReport({ report }: { report: Schemas["ImportReport"] }) {
  const failed = report.failed_count ? ` (${report.failed_count} failed)` : "";
  const size = `${counted(report.result_count, "result")}${failed} in ${counted(report.run_count, "run")}`;
  const results = report.runs.flatMap((run) => run.results).slice(0, PREVIEW_ROWS);
  return (
    <Panel title={report.dry_run ? "Preview" : "Imported"} note={report.format} flush>
      <div className="padded stack tight" role="status">
        {report.dry_run ? (
          <p>The file holds {size}. Nothing is stored yet.</p>
        ) : (
          <Notice tone="good">
            Read {size}; {counted(report.run_ids.length, "run is", "runs are")} new.{" "}
            <Link
              href={withQuery("/series", {
                testbed: report.testbeds.length === 1 ? report.testbeds[0] : null,
              })}
            >
              See the series
            </Link>
          </Notice>
        )}
        {report.needs_testbed && (
          <Notice tone="warn">
            The file does not name its GPU. Give a testbed before you import it.
          </Notice>
        )}
        {report.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            <ServerText text={warning} />
          </Notice>
        ))}
        {report.left_out.map(({ reason, count, examples }) => (
          <Notice key={reason}>
            {count} left out: {reason} ({examples.join(", ")})
          </Notice>
        ))}
      </div>
      {results.length > 0 && (
        <Table
          label="The first results"
          className="chart-table"
          rows={results}
          columns={[
            {
              title: "Kernel",
              className: "name",
              cell: (result) => <Kernel name={result.kernel} />,
            },
            { title: "Params", className: "name", cell: (result) => describeParams(result.params) },
            { title: "Metric", className: "name", cell: (result) => result.metric },
            {
              title: "Value",
              className: "number",
              cell: (result) =>
                result.value === null ? (
                  <StateBadge state={result.status} />
                ) : (
                  quantity(result.value, result.unit)
                ),
            },
          ]}
        />
      )}
    </Panel>
  );
}
