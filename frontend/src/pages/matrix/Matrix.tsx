import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, reply } from "../../api/client";
import { useProjects } from "../../api/projects";
import { useFacets } from "../../api/series";
import { Segments } from "../../ui/Choices";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Pager, useOffset } from "../../ui/Pager";
import { SearchBox } from "../../ui/SearchBox";
import { useSearch } from "../../ui/useSearch";
import { OverviewPage, usePeriod } from "../overview/OverviewPage";
import { Filter, useScope } from "../ScopeFilters";
import { MatrixTable } from "./MatrixTable";
import { COLOURINGS, type Colouring } from "./shades";

const CHOICES = Object.entries(COLOURINGS).map(
  ([by, { label }]) => [by as Colouring, label] as const,
);

function ProjectMatrix({ project }: { project: string }) {
  const search = useSearch();
  const by = CHOICES.find(([name]) => name === search.get("by"))?.[0] ?? "change";
  const [q, operation, tag] = ["q", "operation", "tag"].map(
    (name) => search.get(name) || undefined,
  );
  const { testbed } = useScope();
  const query = { ...usePeriod(), testbed, by, q, operation, tag, offset: useOffset() };
  const matrix = useQuery({
    queryKey: ["matrix", project, query],
    queryFn: ({ signal }) =>
      reply(
        api.GET("/projects/{name}/matrix", { params: { path: { name: project }, query }, signal }),
      ),
    placeholderData: keepPreviousData,
  });
  const tags = useProjects().data?.find(({ name }) => name === project)?.tags;
  return (
    <>
      <div className="row">
        <SearchBox
          label="Search kernels and params"
          value={search.get("q")}
          onChange={(q) => search.set({ q, offset: null }, { replace: true })}
        />
        <Filter
          name="operation"
          label="Operation"
          all="All operations"
          options={useFacets(project).data?.operations}
        />
        <Filter
          name="tag"
          label="Tag"
          all="All tags"
          options={Object.keys(tags ?? {}).map((name) => ({ name }))}
          fewest={1}
        />
        <Segments
          label="Colour by"
          value={by}
          choices={CHOICES}
          onChange={(by) => search.set({ by, offset: null })}
        />
      </div>
      <Loaded query={matrix}>
        {({ tables, period, total_rows, next_offset }) => (
          <>
            <p className="muted small">
              {(by === "change" || by === "gain") && `The change ${period}. `}
              {COLOURINGS[by].key}. A dashed cell is quiet or unconfirmed. A cell leads to its
              history.
            </p>
            {total_rows === 0 && (
              <Empty title="No series match">The matrix shows the main branch.</Empty>
            )}
            <div className="matrices">
              {tables.map((table, at) => (
                <MatrixTable key={at} table={table} by={by} />
              ))}
            </div>
            <Pager noun="row" total={total_rows} next={next_offset} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function Matrix() {
  return <OverviewPage>{(project) => <ProjectMatrix project={project} />}</OverviewPage>;
}
