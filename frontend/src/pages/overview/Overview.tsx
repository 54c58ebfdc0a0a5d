import { Link } from "wouter";
import { useOpenRegressions } from "../../api/regressions";
import { useFacets } from "../../api/series";
import { counted } from "../../format/quantity";
import { Empty } from "../../ui/Empty";
import { Icon } from "../../ui/Icon";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { SearchBox } from "../../ui/SearchBox";
import { useSearch, withQuery } from "../../ui/useSearch";
import { RegressionLine } from "../regressions/RegressionLine";
import { Filter, ProjectFilter, TestbedFilter, useScope } from "../ScopeFilters";
import { FirstRun } from "./FirstRun";
import { SeriesSection, useSeriesPages } from "./SeriesSection";

const SHOWN_REGRESSIONS = 4;

function OpenRegressions() {
  const { project, testbed } = useScope();
  const all = withQuery("/regressions", { project, testbed });
  return (
    <Loaded query={useOpenRegressions({ project, testbed })}>
      {({ items, next }) =>
        items.length === 0 ? (
          <p className="row">
            <span className="row good">
              <Icon name="check" />
            </span>
            No open regressions.
          </p>
        ) : (
          <Panel
            title={
              next
                ? `Over ${items.length} open regressions`
                : counted(items.length, "open regression")
            }
            actions={
              <Link href={all}>{items.length > SHOWN_REGRESSIONS ? "See all" : "Triage"}</Link>
            }
            flush
          >
            <ul className="ruled">
              {items.slice(0, SHOWN_REGRESSIONS).map((regression) => (
                <RegressionLine key={regression.id} regression={regression} />
              ))}
            </ul>
          </Panel>
        )
      }
    </Loaded>
  );
}

export function Overview() {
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
      title="Overview"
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
      <OpenRegressions />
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
            <Link className="button" href="/">
              Clear the filters
            </Link>
          }
        >
          Every word has to appear in a series' names, params, metric or testbed.
        </Empty>
      )}
      <SeriesSection title="Your kernels" pages={own} />
      {own.data && <SeriesSection title="Built-in kernels" pages={builtin} />}
    </Page>
  );
}
