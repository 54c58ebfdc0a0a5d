import type { Schemas } from "../../api/client";
import { kernelStyle } from "../../charts/kernelStyles";
import { percent, quantity } from "../../format/quantity";
import { CAVEATS, shareText } from "../../format/share";
import { whichIsBetter } from "../../ui/Effect";
import { Readouts } from "../../ui/Facts";
import { Meter } from "../../ui/Meter";
import { Panel } from "../../ui/Panel";
import { ShareOfLimit } from "../../ui/ShareOfLimit";

type Detail = Schemas["ResultDetail"];

const LIMITS = [
  { bound: "memory", name: "Memory", share: "memory_share", rate: "gb_per_s", unit: "GB/s" },
  { bound: "compute", name: "Compute", share: "compute_share", rate: "gflops", unit: "GFLOP/s" },
] as const;

/** The least uncertainty that a percentage shows. */
const FINEST = 1e-4;

function Shares({ result, rates }: { result: Detail; rates: Schemas["Rates"] }) {
  const { colour } = kernelStyle(result.kernel);
  const caveat = result.share_caveat;
  if (caveat === "implausible")
    return (
      <p>
        <ShareOfLimit caveat={caveat} /> of its limit. Its counts put it {CAVEATS[caveat]}.
      </p>
    );
  const verdict =
    caveat === "lower_bound"
      ? `: ${shareText(rates.share, caveat)} of its limit, as its FLOPs are not counted`
      : ": this is the limit that binds";
  return LIMITS.map((limit) => {
    const [share, rate] = [rates[limit.share], rates[limit.rate]];
    if (!share || !rate) return null;
    return (
      <div key={limit.name} className="share">
        <span>{limit.name}</span>
        <Meter share={share} colour={colour} />
        <strong>{percent(share)}</strong>
        <span className="muted small">
          of the measured {quantity(rate / share, limit.unit)}
          {rates.bound === limit.bound && verdict}
        </span>
      </div>
    );
  });
}

export function Headline({ result }: { result: Detail }) {
  const { rates, timing, baseline } = result;
  const spread =
    timing?.uncertainty != null ? `±${percent(Math.max(timing.uncertainty, FINEST))}, ` : "";
  return (
    <Panel>
      <Readouts
        facts={[
          [
            result.metric === "time" ? "Time" : (result.metric ?? "Value"),
            quantity(result.value, result.unit),
            spread + whichIsBetter(result.direction),
          ],
          [
            `Against ${baseline}`,
            baseline !== result.kernel &&
              result.vs_baseline !== null &&
              quantity(result.vs_baseline, "ratio"),
            "above 1× is faster",
          ],
          ["Compute", rates?.gflops ? quantity(rates.gflops, "GFLOP/s") : null],
          ["Bandwidth", rates?.gb_per_s ? quantity(rates.gb_per_s, "GB/s") : null],
          ["Intensity", rates?.intensity ? quantity(rates.intensity, "FLOP/B") : null],
        ]}
      />
      {rates && (
        <div className="stack tight">
          <Shares result={result} rates={rates} />
          <p className="muted small">
            Rates come from the operation's counts, not from hardware counters.
          </p>
        </div>
      )}
    </Panel>
  );
}
