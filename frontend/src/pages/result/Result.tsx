import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { resultQuery } from "../../api/results";
import { Distribution } from "../../charts/Distribution";
import { kernelStyle } from "../../charts/kernelStyles";
import { dotted, seriesName } from "../../format/names";
import { describeParams } from "../../format/params";
import { StateBadge } from "../../ui/Badge";
import { Loaded } from "../../ui/Loaded";
import { Message, Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { useSearch, withQuery } from "../../ui/useSearch";
import { Breakdown, TracedLaunch } from "./Breakdown";
import { Diagnosis } from "./Diagnosis";
import { Answers, Findings } from "./Findings";
import { Headline } from "./Headline";
import { MachineCode } from "./MachineCode";
import { MeasureAgain } from "./MeasureAgain";
import { Measuring } from "./Measuring";
import { Reproduce } from "./Reproduce";
import { Resources } from "./Resources";
import { RunOrigin } from "./RunOrigin";
import { SideBySide } from "./SideBySide";
import { SideBySidePicker } from "./SideBySidePicker";
import { Sources } from "./Sources";
import { Sweep } from "./Sweep";

type Detail = Schemas["ResultDetail"];

function Alone({ result }: { result: Detail }) {
  const { value, samples, unit, message, excluded } = result;
  return (
    <div className="with-aside">
      <div className="stack">
        <Message text={message} tone={result.status === "skipped" ? "plain" : "bad"} />
        {excluded !== null && <Notice tone="warn">Excluded from its trend: {excluded}</Notice>}
        {value !== null && <Headline result={result} />}
        <Findings findings={result.findings} />
        {result.breakdown && <Breakdown result={result} breakdown={result.breakdown} />}
        {result.traced && <TracedLaunch result={result} traced={result.traced} />}
        <Answers results={[result]} />
        {result.diagnosis && <Diagnosis diagnosis={result.diagnosis} />}
        {value !== null && samples.length > 1 && (
          <Distribution
            samples={samples}
            value={value}
            unit={unit}
            colour={kernelStyle(result.kernel).colour}
          />
        )}
        <Resources result={result} />
        {result.build && <MachineCode build={result.build} />}
        <Sweep result={result} />
        {result.build && <Sources build={result.build} />}
        <Reproduce result={result} />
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
              <span>{dotted(describeParams(result.params), result.testbed)}</span>
            </>
          }
          actions={
            <>
              {result.run.purpose === "track" && (
                <Link
                  className="button"
                  href={withQuery(`/series/${result.series_id}`, {
                    point: id,
                    branch: result.run.commit?.branch,
                  })}
                >
                  History
                </Link>
              )}
              <SideBySidePicker result={result} />
              <MeasureAgain result={result}>Run again</MeasureAgain>
              {(result.method ?? result.run.method).startsWith("cuda") && (
                <MeasureAgain result={result} diagnose>
                  Diagnose
                </MeasureAgain>
              )}
            </>
          }
        >
          {beside ? <SideBySide baseId={beside} head={result} /> : <Alone result={result} />}
        </Page>
      )}
    </Loaded>
  );
}
