import { Link } from "wouter";
import { startJob } from "../../api/jobs";
import { Action } from "../../ui/Action";
import { Empty } from "../../ui/Empty";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";

export function FirstRun() {
  const actions = (
    <RequireRole to="run a first benchmark">
      <Action className="primary" send={() => startJob({ suite: "quick" })}>
        Run a first benchmark
      </Action>
      <Link className="button" href="/jobs/new?target=own">
        Paste a kernel
      </Link>
      <Link className="button" href="/settings/import">
        Import a file
      </Link>
    </RequireRole>
  );
  return (
    <Page title="Overview">
      <Panel>
        <Empty title="Nothing has been measured yet" actions={actions}>
          The suite <code>quick</code> checks and times a few kernels beside cuBLAS, or beside NumPy
          where there is no GPU. Each kernel and case becomes a series here.
        </Empty>
      </Panel>
    </Page>
  );
}
