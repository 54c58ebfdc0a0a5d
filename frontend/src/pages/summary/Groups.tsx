import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { quantity } from "../../format/quantity";
import { Change } from "../../ui/Change";
import { Segments } from "../../ui/Choices";
import { LongName } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { useSearch, withQuery } from "../../ui/useSearch";

export function Groups({ summary: { groups, project } }: { summary: Schemas["Summary"] }) {
  const search = useSearch();
  const by = search.get("group") || "operation";
  const kept = { project, testbed: search.get("testbed"), days: search.get("days") };
  const count = (value: number) => (value ? value.toLocaleString("en-US") : "");
  const choice = (
    <Segments
      label="Group by"
      value={by}
      choices={[
        ["operation", "Operation"],
        ["tag", "Tag"],
        ["testbed", "Testbed"],
      ]}
      onChange={(group) => search.set({ group }, { replace: true })}
    />
  );
  return (
    <Panel title="By group" actions={choice} flush>
      <Table
        label="Groups"
        className="chart-table"
        rows={groups}
        columns={[
          {
            title: "Name",
            className: "name",
            cell: ({ name }) => (
              <Link href={withQuery("/matrix", { ...kept, [by]: name })}>
                <LongName name={name} />
              </Link>
            ),
          },
          { title: "Change", className: "number", cell: (row) => <Change change={row.change} /> },
          { title: "Slower", className: "number", cell: (row) => count(row.slower) },
          { title: "Faster", className: "number", cell: (row) => count(row.faster) },
          { title: "Series", className: "number wide-only", cell: (row) => count(row.series) },
          {
            title: "vs baseline",
            className: "number wide-only",
            cell: (row) => quantity(row.vs_baseline, "ratio"),
          },
        ]}
      />
      {by === "tag" && groups.length < 2 && (
        <p className="padded muted">
          A tag names a set of kernels. <Link href="/settings/projects">Define some</Link>.
        </p>
      )}
    </Panel>
  );
}
