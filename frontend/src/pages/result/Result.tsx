import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { resultQuery } from "../../api/series";
import { Distribution } from "../../charts/Distribution";
import { lookOf } from "../../charts/looks";
import { describeParams } from "../../format/params";
import { percent, quantity } from "../../format/quantity";
import { shellWord } from "../../format/shell";
import { StateBadge } from "../../ui/Badge";
import { Copyable } from "../../ui/Copy";
import { whichIsBetter } from "../../ui/Effect";
import { Readouts } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { Meter } from "../../ui/Meter";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { seriesName } from "../regressions/RegressionLine";
import { Diagnosis } from "./Diagnosis";
import { Measuring, Resources, Sweep } from "./Evidence";
import { Answers, Findings } from "./Findings";
import { MeasureAgain } from "./MeasureAgain";
import { RunOrigin } from "./RunOrigin";
import { SideBySide } from "./SideBySide";
import { Sources } from "./Sources";

type Detail = Schemas["ResultDetail"];

function commandFor({ builtin, operation, kernel, params, run }: Detail): string {
  const words = [
    "kernelwatch",
    "run",
    builtin && operation ? operation : "kernelwatch.toml",
    "--kernel",
    kernel,
    "--shape",
    describeParams(params, ","),
  ];
  const checkout =
    !builtin && run.commit ? `git switch --detach ${shellWord(run.commit.sha)}\n` : "";
  return checkout + words.map(shellWord).join(" ");
}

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

function Headline({ result }: { result: Detail }) {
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

function Alone({ result }: { result: Detail }) {
  const { value, samples, unit, message, excluded } = result;
  const isOurs = result.run.job_id !== null || result.timing !== null;
  return (
    <div className="with-aside">
      <div className="stack">
        {message && (
          <Notice tone={result.status === "skipped" ? "plain" : "bad"}>
            <pre className="message">{message}</pre>
          </Notice>
        )}
        {excluded !== null && <Notice tone="warn">Excluded from its trend: {excluded}</Notice>}
        {value !== null && <Headline result={result} />}
        <Findings findings={result.findings} />
        <Answers results={[result]} />
        {result.diagnosis && <Diagnosis diagnosis={result.diagnosis} />}
        {value !== null && samples.length > 1 && (
          <Distribution
            samples={samples}
            value={value}
            unit={unit}
            colour={lookOf(result.kernel).colour}
          />
        )}
        <Resources result={result} />
        <Sweep result={result} />
        {result.build && <Sources build={result.build} />}
        {isOurs && (
          <Panel title="Reproduce" note={!result.builtin && "In the manifest's folder."}>
            <Copyable text={commandFor(result)} />
          </Panel>
        )}
      </div>
      <div className="stack">
        <Measuring result={result} />
        <RunOrigin run={result.run} />
      </div>
    </div>
  );
}

export function Result({ id }: { id: number }) {
  const beside = Number(useSearch().get("beside"));
  return (
    <Loaded query={useQuery(resultQuery(id))}>
      {(result) => (
        <Page
          title={seriesName(result)}
          about={
            <>
              <StateBadge state={result.status} />
              <span>
                {[describeParams(result.params), result.testbed].filter(Boolean).join(" · ")}
              </span>
            </>
          }
          actions={
            <>
              {result.run.purpose === "track" && (
                <Link className="button" href={`/series/${result.series_id}?point=${id}`}>
                  History
                </Link>
              )}
              {beside ? (
                <Link className="button" href={`/results/${id}`}>
                  This result alone
                </Link>
              ) : (
                result.previous_id && (
                  <Link className="button" href={`/results/${id}?beside=${result.previous_id}`}>
                    Compare with previous
                  </Link>
                )
              )}
              <MeasureAgain result={result}>Run again</MeasureAgain>
              {result.run.method.startsWith("cuda") && (
                <MeasureAgain result={result} diagnose>
                  Diagnose
                </MeasureAgain>
              )}
            </>
          }
        >
          {beside ? <SideBySide baseId={beside} headId={id} /> : <Alone result={result} />}
        </Page>
      )}
    </Loaded>
  );
}
