import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { TESTBEDS } from "../../api/testbeds";
import { Empty } from "../../ui/Empty";
import { LongName } from "../../ui/Kernel";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { type Column, Table } from "../../ui/Table";
import { useSearch, withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { HowToAdd } from "./HowToAdd";
import { TestbedCard, TestbedState } from "./TestbedCard";

type Testbed = Schemas["Testbed"];

const REFRESH_MS = 5000;

function Activity({ testbed: { workers, notice } }: { testbed: Testbed }) {
  const trouble = notice ?? workers.find(({ problem }) => problem)?.problem;
  const jobId = workers.find(({ job_id }) => job_id)?.job_id;
  if (trouble)
    return (
      <span className="warn" title={trouble}>
        {trouble}
      </span>
    );
  return jobId && <Link href={`/jobs/${jobId}`}>Job {jobId}</Link>;
}

const COLUMNS: Column<Testbed>[] = [
  {
    title: "Testbed",
    className: "name",
    cell: ({ name }) => (
      <Link href={withQuery("/testbeds", { name })} onClick={() => scrollTo(0, 0)}>
        <LongName name={name} />
      </Link>
    ),
  },
  {
    title: "State",
    className: "name",
    cell: (testbed) => (
      <>
        <TestbedState testbed={testbed} /> <Activity testbed={testbed} />
      </>
    ),
  },
  { title: "Model", className: "name wide-only", cell: ({ model }) => model },
  { title: "Queued", className: "number", cell: ({ queued_tasks }) => queued_tasks },
  {
    title: "Last run",
    className: "number wide-only",
    cell: ({ last_run_at }) => (last_run_at ? <When time={last_run_at} /> : "never"),
  },
];

function Fleet({ testbeds, name }: { testbeds: Testbed[]; name: string }) {
  const [only] = testbeds.length === 1 ? testbeds : [];
  const chosen = name ? testbeds.find((testbed) => testbed.name === name) : only;
  if (chosen) return <TestbedCard testbed={chosen} />;
  const rows = testbeds.toSorted(
    (a, b) =>
      Number(b.online) - Number(a.online) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  return (
    <Panel flush>
      {name || rows.length === 0 ? (
        <Empty title={name ? "There is no such testbed" : "No testbeds yet"}>
          One appears when a worker joins, or when a run is posted or imported.
        </Empty>
      ) : (
        <Table label="Testbeds" rows={rows} columns={COLUMNS} gradual />
      )}
    </Panel>
  );
}

export function Testbeds() {
  const name = useSearch().get("name");
  const fleet = useQuery({ ...TESTBEDS, refetchInterval: REFRESH_MS });
  return (
    <Page
      title="Testbeds"
      about="Results are comparable within a testbed: one GPU, in one power mode."
      actions={
        name && (
          <Link className="button" href="/testbeds">
            All testbeds
          </Link>
        )
      }
    >
      <div className="with-aside">
        <Loaded query={fleet}>{(testbeds) => <Fleet testbeds={testbeds} name={name} />}</Loaded>
        <HowToAdd hasGpu={fleet.data?.some(({ backend }) => backend === "cuda") ?? true} />
      </div>
    </Page>
  );
}
