import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply } from "../../api/client";
import { usePages } from "../../api/pages";
import { fetchRunResults } from "../../api/results";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { withQuery } from "../../ui/useSearch";
import { ResultsTable } from "./ResultsTable";
import { RunOrigin } from "./RunOrigin";

export function Run({ id }: { id: number }) {
  const path = { run_id: id };
  const query = useQuery({
    queryKey: ["run", id],
    queryFn: () => reply(api.GET("/runs/{run_id}", { params: { path } })),
  });
  const results = usePages(["run", id, "results"], (cursor) => fetchRunResults(id, 200, cursor));
  return (
    <Loaded query={query}>
      {(run) => (
        <Page
          title={`Run ${id}`}
          actions={
            <Link
              className="button"
              href={withQuery("/compare", {
                project: run.project,
                head: `run:${id}`,
                base: run.commit?.parent,
              })}
            >
              Compare
            </Link>
          }
        >
          <div className="with-aside">
            <div className="stack">
              <ResultsTable query={results} />
            </div>
            <div className="stack">
              <RunOrigin run={run} />
            </div>
          </div>
        </Page>
      )}
    </Loaded>
  );
}
