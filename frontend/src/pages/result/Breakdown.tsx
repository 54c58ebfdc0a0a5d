import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { fetchRunResults } from "../../api/results";
import { kernelStyle } from "../../charts/kernelStyles";
import { describeParams } from "../../format/params";
import { bytes, counted, percent, quantity } from "../../format/quantity";
import { type Fact, Readouts } from "../../ui/Facts";
import { Kernel } from "../../ui/Kernel";
import { Meter } from "../../ui/Meter";
import { Panel } from "../../ui/Panel";
import { Table } from "../../ui/Table";

type Detail = Schemas["ResultDetail"];

const METER_WIDTH = 110;
const MAX_RESULTS = 1000;
const COPIES = { to_device: "Copies to the GPU", to_host: "Copies to the host" };

const extent = (sizes: number[] | null) => sizes?.join("×").replace(/(×1)+$/, "");

/** The results of the same program and shape, by kernel. */
function useParts({ run_id, operation, params, variant }: Detail) {
  const { data } = useQuery({
    queryKey: ["parts", run_id],
    queryFn: () => fetchRunResults(run_id, MAX_RESULTS),
  });
  const own = (data?.items ?? []).filter(
    (each) =>
      each.operation === operation &&
      each.variant === variant &&
      describeParams(each.params) === describeParams(params),
  );
  return new Map(own.map((each) => [each.kernel, each]));
}

export function Breakdown({
  result,
  breakdown,
}: {
  result: Detail;
  breakdown: Schemas["Breakdown"];
}) {
  const parts = useParts(result);
  const { kernels, unlisted, range, steps, idle_share, copies } = breakdown;
  const total = (label: string, name: string): Fact => {
    const part = parts.get(name);
    return [
      label,
      part && <Link href={`/results/${part.id}`}>{quantity(part.value, part.unit)}</Link>,
      "whole process",
    ];
  };
  const scope = steps
    ? `For one “${range}”, from ${steps} in each process.`
    : "For the whole process.";
  return (
    <>
      <Panel>
        <Readouts
          facts={[
            ["GPU idle", idle_share !== null && percent(idle_share), "while traced"],
            total("Wall time", "wall time"),
            total("Energy", "GPU energy"),
            total("Peak memory", "peak memory"),
            ...copies.map(
              (each): Fact => [COPIES[each.direction], quantity(each.total_s), bytes(each.bytes)],
            ),
          ]}
        />
      </Panel>
      <Panel
        title="Where the time went"
        note={unlisted ? `${scope} ${counted(unlisted, "smaller kernel")} not listed.` : scope}
        flush
      >
        <Table
          label="Kernels"
          rows={kernels}
          gradual
          columns={[
            {
              title: "Kernel",
              className: "name",
              cell: ({ name }) => {
                const [part, kernel] = [parts.get(name), <Kernel key={name} name={name} />];
                return part ? <Link href={`/results/${part.id}`}>{kernel}</Link> : kernel;
              },
            },
            {
              title: "",
              className: "wide-only",
              cell: ({ name, share }) => (
                <div style={{ width: METER_WIDTH }}>
                  <Meter
                    share={share / (kernels[0]?.share || 1)}
                    colour={kernelStyle(name).colour}
                  />
                </div>
              ),
            },
            { title: "Share", className: "number", cell: ({ share }) => percent(share) },
            { title: "Total", className: "number", cell: ({ total_s }) => quantity(total_s) },
            { title: "Launches", className: "number", cell: (row) => quantity(row.count, "count") },
            { title: "Median", className: "number", cell: ({ median_s }) => quantity(median_s) },
          ]}
        />
      </Panel>
    </>
  );
}

export function TracedLaunch({
  result,
  traced,
}: {
  result: Detail;
  traced: Schemas["TracedKernel"];
}) {
  const whole = useParts(result).get("GPU time");
  const shapes = traced.launch_shapes > 1 && `costliest of ${traced.launch_shapes} shapes`;
  return (
    <Panel
      title="In its program"
      actions={whole && <Link href={`/results/${whole.id}`}>All kernels</Link>}
    >
      <Readouts
        facts={[
          ["Share of GPU time", percent(traced.share)],
          ["Launches", quantity(traced.count, "count")],
          ["Median", quantity(traced.median_s)],
          ["Grid", extent(traced.grid), shapes],
          ["Block", extent(traced.block)],
          ["Registers", traced.registers],
          ["Shared", traced.shared_bytes !== null && bytes(traced.shared_bytes)],
        ]}
      />
      {result.source_name && result.source_name !== result.kernel && (
        <code className="muted small wrap">{result.source_name}</code>
      )}
    </Panel>
  );
}
