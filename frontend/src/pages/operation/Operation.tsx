import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { allPages } from "../../api/pages";
import { useFacets } from "../../api/series";
import { Select } from "../../ui/Choices";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { ServerText } from "../../ui/ServerText";
import { useSearch, withQuery } from "../../ui/useSearch";
import { ProjectFilter, useScope } from "../ScopeFilters";
import { Charts } from "./Charts";

interface Props {
  operation: string;
  entry?: Schemas["OperationEntry"];
  testbeds: Schemas["Facet"][];
}

/** One testbed at a time: by default, the one with most series. */
function OnTestbed({ operation, entry, testbeds }: Props) {
  const search = useSearch();
  const { project, branch, testbed: chosen } = useScope();
  const testbed = chosen ?? testbeds.toSorted((a, b) => b.count - a.count)[0]?.name ?? "";
  const query = { operation, project, testbed, branch, metric: "time", limit: 1000 };
  const series = useQuery({
    queryKey: ["series", "all", query],
    queryFn: async ({ signal }) =>
      operation && testbed
        ? allPages((cursor) =>
            reply(api.GET("/series", { params: { query: { ...query, cursor } }, signal })),
          )
        : [],
    refetchInterval: false,
  });
  const filters = (
    <>
      <ProjectFilter />
      {testbed && (
        <Select
          aria-label="Testbed"
          value={testbed}
          choices={testbeds.map(({ name }) => name)}
          onChange={(name) => search.set({ testbed: name })}
        />
      )}
    </>
  );
  return (
    <Loaded query={series}>
      {(loaded) => <Charts series={loaded} dimensions={entry?.dimensions} filters={filters} />}
    </Loaded>
  );
}

export function Operation() {
  const operation = useSearch().get("name");
  const { project, testbed } = useScope();
  const facets = useFacets(project, operation);
  const entry = useCatalogue().data?.operations.find(({ name }) => name === operation);
  const actions = (
    <>
      <Link className="button" href={withQuery("/", { operation, project, testbed })}>
        Series
      </Link>
      {entry && (
        <Link
          className="button primary"
          href={withQuery("/jobs/new", { operation, project, testbed })}
        >
          New job
        </Link>
      )}
    </>
  );
  const about = entry && (
    <span>
      <ServerText text={entry.summary} />
    </span>
  );
  return (
    <Page title={operation || "Operation"} about={about} actions={actions}>
      <Loaded query={facets}>
        {({ testbeds }) => <OnTestbed operation={operation} entry={entry} testbeds={testbeds} />}
      </Loaded>
    </Page>
  );
}
