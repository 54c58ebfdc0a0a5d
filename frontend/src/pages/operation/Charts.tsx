import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Schemas } from "../../api/client";
import { TESTBEDS } from "../../api/testbeds";
import { Ladder } from "../../charts/Ladder";
import { RateBySize } from "../../charts/RateBySize";
import { Roofline } from "../../charts/Roofline";
import { briefParams, describeParams, sharedParams, withoutParams } from "../../format/params";
import { Badge } from "../../ui/Badge";
import { Segments, Select } from "../../ui/Choices";
import { Empty } from "../../ui/Empty";
import { useSearch } from "../../ui/useSearch";
import { guessDimensions, keyOf, latestMeasurements, roofsFor, settingOf } from "./cases";

/** Below this many FLOPs a byte, bandwidth is the rate that says most. */
const MEMORY_BOUND_INTENSITY = 4;

interface Props {
  ladder: Schemas["Ladder"];
  /** The params that are sizes, where the catalogue knows them. */
  dimensions?: string[];
  filters: ReactNode;
}

export function Charts({ ladder, dimensions: known, filters }: Props) {
  const search = useSearch();
  const { series, cases } = ladder;
  const { data: ceilings } = useQuery({
    ...TESTBEDS,
    select: (all) => all.find(({ name }) => name === series[0]?.testbed)?.ceilings,
  });
  const measurements = latestMeasurements(series);
  const dimensions = known ?? guessDimensions(measurements);
  const params = cases.find(({ name }) => name === ladder.case)?.params ?? {};
  const rungs = measurements.filter((each) => keyOf(each.params) === keyOf(params));
  const alike = measurements.filter(
    (each) => settingOf(each.params, dimensions) === settingOf(params, dimensions),
  );
  const shared = sharedParams(cases.map((each) => each.params));
  const isMemoryBound = alike.every(({ intensity }) => (intensity ?? 0) < MEMORY_BOUND_INTENSITY);
  const rate = search.get("rate");
  const unit = rate === "GB/s" || (!rate && isMemoryBound) ? "GB/s" : "GFLOP/s";
  const units = (
    <Segments
      label="Rate"
      value={unit}
      choices={["GFLOP/s", "GB/s"]}
      onChange={(rate) => search.set({ rate })}
    />
  );
  return (
    <>
      <div className="row">
        {filters}
        {series[0]?.backend === "cpu" && <Badge>CPU</Badge>}
        {cases.length > 1 && (
          <Select
            aria-label="Case"
            className="broad"
            value={ladder.case ?? ""}
            choices={cases.map(
              (each) => [each.name, briefParams(withoutParams(each.params, shared))] as const,
            )}
            onChange={(name) => search.set({ case: name, offset: null })}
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
          {alike.length > rungs.length && (
            <RateBySize measurements={alike} dimensions={dimensions} unit={unit} actions={units} />
          )}
          <Roofline measurements={alike} roofs={roofsFor(ceilings, params)} />
        </div>
      )}
    </>
  );
}
