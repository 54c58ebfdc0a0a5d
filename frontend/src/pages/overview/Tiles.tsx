import { Link } from "wouter";
import { useFacets } from "../../api/series";
import { counted } from "../../format/quantity";
import { Empty } from "../../ui/Empty";
import { Page } from "../../ui/Page";
import { SearchBox } from "../../ui/SearchBox";
import { useSearch } from "../../ui/useSearch";
import { Filter, ProjectFilter, TestbedFilter, useScope } from "../ScopeFilters";
import { FirstRun } from "./FirstRun";
import { ViewTabs } from "./OverviewPage";
import { SeriesSection, useSeriesPages } from "./SeriesSection";

export function Tiles() {
  const search = useSearch();
  const scope = useScope();
  const facets = useFacets(scope.project).data;
  const filter = {
    ...scope,
    q: search.get("q") || undefined,
    operation: search.get("operation") || undefined,
  };
  const [own, builtin] = [useSeriesPages(filter, false), useSeriesPages(filter, true)];
  const total = own.data && builtin.data && own.data.total + builtin.data.total;
  const isFiltered =
    Object.values(filter).some(Boolean) || own.isPlaceholderData || builtin.isPlaceholderData;
  if (total === 0 && !isFiltered) return <FirstRun />;
  return (
    <Page
      title="All series"
      actions={
        <>
          <ProjectFilter />
          <TestbedFilter />
          <Link className="button primary" href="/jobs/new">
            New job
          </Link>
        </>
      }
    >
      <ViewTabs />
      <div className="row">
        <SearchBox
          label="Search kernels and params"
          value={search.get("q")}
          onChange={(q) => search.set({ q }, { replace: true })}
        />
        <Filter
          name="operation"
          label="Operation"
          all="All operations"
          options={facets?.operations}
        />
        <Filter name="branch" label="Branch" all="Any branch" options={facets?.branches} />
        <span className="muted nowrap" role="status">
          {total !== undefined && counted(total, "series", "series")}
        </span>
      </div>
      {total === 0 && (
        <Empty
          title="No series match"
          actions={
            <Link className="button" href="/series">
              Clear the filters
            </Link>
          }
        >
          Every word has to appear in a series' names, params, metric, testbed or project.
        </Empty>
      )}
      <SeriesSection title="Your kernels" pages={own} />
      {own.data && <SeriesSection title="Built-in kernels" pages={builtin} />}
    </Page>
  );
}
