import type { Schemas } from "../../api/client";
import { lookOf } from "../../charts/looks";
import { percent, quantity } from "../../format/quantity";
import { whichIsBetter } from "../../ui/Effect";
import { Readouts } from "../../ui/Facts";
import { Meter } from "../../ui/Meter";
import { Panel } from "../../ui/Panel";

type Detail = Schemas["ResultDetail"];

function Share({
  name,
  share,
  rate,
  result,
}: {
  name: string;
  share: number | null;
  rate: string;
  result: Detail;
}) {
  const binds = result.rates?.bound === name.toLowerCase();
  return (
    share !== null && (
      <div className="share">
        <span>{name}</span>
        <Meter share={share} colour={lookOf(result.kernel).colour} />
        <strong>{percent(share)}</strong>
        <span className="muted small">
          {rate}
          {binds && ": this is the limit that binds"}
        </span>
      </div>
    )
  );
}

export function Headline({ result }: { result: Detail }) {
  const { rates, timing, baseline } = result;
  const spread = timing?.uncertainty != null ? `±${percent(timing.uncertainty)}, ` : "";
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
          <Share
            name="Memory"
            share={rates.memory_share}
            rate="of the measured bandwidth"
            result={result}
          />
          <Share
            name="Compute"
            share={rates.compute_share}
            rate="of the measured peak"
            result={result}
          />
          <p className="muted small">
            Rates come from the operation's counts, not from hardware counters.
          </p>
        </div>
      )}
    </Panel>
  );
}
