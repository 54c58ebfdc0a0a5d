import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useFacets } from "../../api/series";
import { Segments, Select } from "../../ui/Choices";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { useSearch, withQuery } from "../../ui/useSearch";
import { Filter } from "../ScopeFilters";
import { useProject } from "../useProject";
import { FirstRun } from "./FirstRun";

const VIEWS = [
  ["/", "Summary"],
  ["/matrix", "Matrix"],
  ["/series", "Tiles"],
] as const;
const PERIODS = [
  ["1", "Day"],
  ["7", "Week"],
  ["30", "Month"],
  ["90", "Quarter"],
  ["365", "Year"],
] as const;

/** The three views of the series. What they have in common goes along from one to the next. */
export function ViewTabs() {
  const [path] = useLocation();
  const { get } = useSearch();
  const kept = { project: get("project"), testbed: get("testbed"), days: get("days") };
  return (
    <nav className="tabs" aria-label="Views">
      {VIEWS.map(([href, label]) => (
        <Link
          key={href}
          href={withQuery(href, kept)}
          aria-current={href === path ? "page" : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** For a period with nothing to compare, the server takes the nearest that has something. */
export function usePeriod() {
  const days = Number(useSearch().get("days"));
  return { days: days > 0 ? days : 7, fit: true };
}

function Controls({ name, names }: { name: string; names: string[] }) {
  const search = useSearch();
  const reset = { testbed: null, operation: null, tag: null, program: null, offset: null };
  return (
    <>
      {names.some((other) => other !== name) && (
        <Select
          aria-label="Project"
          value={name}
          choices={names}
          onChange={(project) => search.set({ project, ...reset })}
        />
      )}
      <Filter
        name="testbed"
        label="Testbed"
        all="All testbeds"
        options={useFacets(name).data?.testbeds}
      />
      <Segments
        label="Period"
        value={String(usePeriod().days)}
        choices={PERIODS}
        onChange={(days) => search.set({ days })}
      />
    </>
  );
}

/** The frame of a view of one project over a period. */
export function OverviewPage({ children }: { children: (project: string) => ReactNode }) {
  return (
    <Loaded query={useProject()}>
      {(project) =>
        project.name ? (
          <Page title={project.name} actions={<Controls {...project} />}>
            <ViewTabs />
            {children(project.name)}
          </Page>
        ) : (
          <FirstRun />
        )
      }
    </Loaded>
  );
}
