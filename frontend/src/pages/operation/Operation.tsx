import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { allPages } from "../../api/pages";
import { useTestbeds } from "../../api/testbeds";
import { Ladder } from "../../charts/Ladder";
import { RateBySize } from "../../charts/RateBySize";
import { Roofline } from "../../charts/Roofline";
import { briefParams, describeParams, sharedParams, withoutParams } from "../../format/params";
import { Badge } from "../../ui/Badge";
import { Segments, Select } from "../../ui/Choices";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Sentence } from "../../ui/Sentence";
import { useSearch, withQuery } from "../../ui/useSearch";
import { ProjectFilter, useScope } from "../ScopeFilters";
import { guessDimensions, keyOf, latestMeasurements, roofsFor, settingOf } from "./cases";

/** Below this many FLOPs a byte, bandwidth is the rate that says most. */
const MEMORY_BOUND_INTENSITY = 4;

function Charts({
  series,
  entry,
}: {
  series: Schemas["Series"][];
  entry?: Schemas["OperationEntry"];
}) {
  const search = useSearch();
  const measuredAt = ({ latest }: Schemas["Series"]) => Date.parse(latest?.started_at ?? "") || 0;
  const testbeds = [
    ...new Set(
      series.toSorted((a, b) => measuredAt(b) - measuredAt(a)).map(({ testbed }) => testbed),
    ),
  ];
  const testbed = search.get("testbed") || (testbeds[0] ?? "");
  const fleetEntry = useTestbeds().data?.find(({ name }) => name === testbed);
  const measurements = latestMeasurements(series.filter((each) => each.testbed === testbed));
  const cases = [...Map.groupBy(measurements, ({ params }) => keyOf(params))];
  const fullest = cases.toSorted((a, b) => a[1].length - b[1].length).at(-1);
  const [chosen = "", rungs = []] =
    cases.find(([key]) => key === search.get("case")) ?? fullest ?? [];
  const params = rungs[0]?.params ?? {};
  const dimensions = entry?.dimensions ?? guessDimensions(measurements);
  const setting = settingOf(params, dimensions);
  const alike = measurements.filter((each) => settingOf(each.params, dimensions) === setting);
  const shared = sharedParams(measurements.map((each) => each.params));
  const isMemoryBound = alike.every(({ intensity }) => (intensity ?? 0) < MEMORY_BOUND_INTENSITY);
  const unit =
    (search.get("rate") || (isMemoryBound ? "GB/s" : "GFLOP/s")) === "GB/s" ? "GB/s" : "GFLOP/s";
  return (
    <>
      <div className="row">
        <ProjectFilter />
        {testbed && (
          <Select
            aria-label="Testbed"
            value={testbed}
            choices={testbeds}
            onChange={(name) => search.set({ testbed: name })}
          />
        )}
        {fleetEntry?.backend === "cpu" && <Badge>CPU</Badge>}
        {cases.length > 1 && (
          <Select
            aria-label="Case"
            className="broad"
            value={chosen}
            choices={cases.map(
              ([key, [first]]) =>
                [key, briefParams(withoutParams(first?.params ?? {}, shared))] as const,
            )}
            onChange={(key) => search.set({ case: key })}
          />
        )}
        <span className="muted small wrap">{describeParams(shared)}</span>
      </div>
      {rungs.length === 0 ? (
        <Empty title="No times to draw">This operation has no timed results here.</Empty>
      ) : (
        <Ladder rungs={rungs} />
      )}
      {alike.some(({ gflops, gbPerS }) => gflops || gbPerS) && (
        <div className="columns">
          {dimensions.length > 0 && (
            <RateBySize
              measurements={alike}
              dimensions={dimensions}
              unit={unit}
              actions={
                <Segments
                  label="Rate"
                  value={unit}
                  choices={["GFLOP/s", "GB/s"]}
                  onChange={(rate) => search.set({ rate })}
                />
              }
            />
          )}
          <Roofline measurements={alike} roofs={roofsFor(fleetEntry?.ceilings, params)} />
        </div>
      )}
    </>
  );
}

export function Operation() {
  const operation = useSearch().get("name");
  const { project, branch } = useScope();
  const query = { operation, project, branch, metric: "time", limit: 1000 };
  const series = useQuery({
    queryKey: ["series", "all", query],
    queryFn: () =>
      operation
        ? allPages((cursor) =>
            reply(api.GET("/series", { params: { query: { ...query, cursor } } })),
          )
        : [],
  });
  const entry = useCatalogue().data?.operations.find(({ name }) => name === operation);
  const actions = (
    <>
      <Link className="button" href={withQuery("/", { operation, project })}>
        Series
      </Link>
      {entry && (
        <Link className="button primary" href={withQuery("/jobs/new", { operation })}>
          New job
        </Link>
      )}
    </>
  );
  return (
    <Page
      title={operation || "Operation"}
      about={
        entry && (
          <span>
            <Sentence text={entry.summary} />
          </span>
        )
      }
      actions={actions}
    >
      <Loaded query={series}>{(loaded) => <Charts series={loaded} entry={entry} />}</Loaded>
    </Page>
  );
}
