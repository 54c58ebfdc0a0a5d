import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { useFacets } from "../../api/series";
import { Select } from "../../ui/Choices";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Pager, useOffset } from "../../ui/Pager";
import { ServerText } from "../../ui/ServerText";
import { useSearch, withQuery } from "../../ui/useSearch";
import { useScope } from "../ScopeFilters";
import { Charts } from "./Charts";

interface Props {
  operation: string;
  project: string;
  entry?: Schemas["OperationEntry"];
  facets: Schemas["Facets"];
}

/** One project, branch and testbed at a time: by default, the testbed with most series. */
function OnTestbed({ operation, project, entry, facets }: Props) {
  const search = useSearch();
  const { branch, testbed: chosen } = useScope();
  const testbed = chosen ?? facets.testbeds.toSorted((a, b) => b.count - a.count)[0]?.name ?? "";
  const [offset, name] = [useOffset(), search.get("case") || undefined];
  const query = { operation, project, testbed, branch, case: name, offset };
  const ladder = useQuery({
    queryKey: ["ladder", query],
    queryFn: ({ signal }) => reply(api.GET("/ladder", { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
  const choice = (key: string, label: string, value: string, options: Schemas["Facet"][]) =>
    (key === "testbed" || options.some(({ name }) => name !== value)) && (
      <Select
        aria-label={label}
        value={value}
        choices={options.map(({ name }) => name)}
        onChange={(next) =>
          search.set({
            ...(key === "project" && { branch: null, testbed: null }),
            [key]: next,
            offset: null,
          })
        }
      />
    );
  return (
    <Loaded query={ladder}>
      {(loaded) => (
        <>
          <Charts
            ladder={loaded}
            dimensions={entry?.dimensions}
            filters={
              <>
                {choice("project", "Project", project, facets.projects)}
                {choice("branch", "Branch", loaded.branch, facets.branches)}
                {testbed && choice("testbed", "Testbed", testbed, facets.testbeds)}
              </>
            }
          />
          <Pager noun="kernel" total={loaded.total_kernels} next={loaded.next_offset} />
        </>
      )}
    </Loaded>
  );
}

function InProject({ operation, project, entry }: Omit<Props, "facets">) {
  return (
    <Loaded query={useFacets(project, operation)}>
      {(facets) => <OnTestbed {...{ operation, project, entry, facets }} />}
    </Loaded>
  );
}

export function Operation() {
  const operation = useSearch().get("name");
  const { project: chosen, testbed, branch } = useScope();
  const anyProject = useQuery({
    queryKey: ["series", "project of", operation, testbed],
    queryFn: () =>
      reply(api.GET("/series", { params: { query: { operation, testbed, limit: 1 } } })),
    select: ({ items }) => items[0]?.project ?? "",
    enabled: !chosen,
  });
  const project = chosen ?? anyProject.data;
  const entry = useCatalogue().data?.operations.find(({ name }) => name === operation);
  const actions = (
    <>
      <Link className="button" href={withQuery("/series", { operation, project, testbed, branch })}>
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
      <Loaded query={{ ...anyProject, data: project }}>
        {(name) =>
          name && operation ? (
            <InProject operation={operation} project={name} entry={entry} />
          ) : (
            <Empty title="No times to draw">This operation has no results.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
