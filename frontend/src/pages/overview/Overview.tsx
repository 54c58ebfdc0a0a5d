import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply } from "../../api/client";
import { useOpenRegressions } from "../../api/regressions";
import { useFacets } from "../../api/series";
import { counted } from "../../format/quantity";
import { Select } from "../../ui/Choices";
import { Empty } from "../../ui/Empty";
import { Icon } from "../../ui/Icon";
import { Loaded } from "../../ui/Loaded";
import { More } from "../../ui/More";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { SearchBox } from "../../ui/SearchBox";
import { useSearch, withQuery } from "../../ui/useSearch";
import { RegressionLine } from "../regressions/RegressionLine";
import { Filter, ScopeFilters, useScope } from "../ScopeFilters";
import { FirstRun } from "./FirstRun";
import { SeriesGrid } from "./SeriesGrid";

const SHOWN_REGRESSIONS = 4;
const TILES_AT_A_TIME = 120;
const ORIGINS = [
  ["", "All kernels"],
  ["own", "Your kernels"],
  ["builtin", "Built-in kernels"],
] as const;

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

function useSeriesPages() {
  const search = useSearch();
  const origin = search.get("kernels");
  const filter = {
    ...useScope(),
    q: search.get("q") || undefined,
    operation: search.get("operation") || undefined,
    builtin: origin ? origin === "builtin" : undefined,
  };
  const pages = useInfiniteQuery({
    queryKey: ["series", filter],
    queryFn: ({ pageParam: cursor, signal }) =>
      reply(
        api.GET("/series", {
          params: { query: { ...filter, cursor, limit: TILES_AT_A_TIME } },
          signal,
        }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  return { pages, isFiltered: Object.values(filter).some((value) => value !== undefined) };
}

export function Overview() {
  const search = useSearch();
  const facets = useFacets(useScope().project).data;
  const { pages, isFiltered } = useSeriesPages();
  const total = pages.data?.pages[0]?.total;
  if (total === 0 && !isFiltered && !pages.isPlaceholderData) return <FirstRun />;
  return (
    <Page
      title="Overview"
      actions={
        <>
          <ScopeFilters />
          <Link className="button primary" href="/jobs/new">
            Run a benchmark
          </Link>
        </>
      }
    >
      <OpenRegressions />
      <div className="row">
        <SearchBox
          label="Search kernels, params and testbeds"
          value={search.get("q")}
          onChange={(q) => search.set({ q }, { replace: true })}
        />
        <Filter
          name="operation"
          label="Operation"
          all="All operations"
          options={facets?.operations}
        />
        <Select
          aria-label="Whose kernels"
          value={search.get("kernels")}
          choices={ORIGINS}
          onChange={(kernels) => search.set({ kernels })}
        />
        <Filter name="branch" label="Branch" all="Default branch" options={facets?.branches} />
        <span className="muted nowrap" role="status">
          {total !== undefined && counted(total, "series", "series")}
        </span>
      </div>
      <Loaded query={pages}>
        {(data) =>
          total === 0 ? (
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
          ) : (
            <SeriesGrid series={data.pages.flatMap((page) => page.items)} />
          )
        }
      </Loaded>
      <More query={pages} />
    </Page>
  );
}
