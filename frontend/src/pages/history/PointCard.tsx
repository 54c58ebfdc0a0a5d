import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { resultQuery } from "../../api/results";
import { quantity } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { StateBadge } from "../../ui/Badge";
import { Facts } from "../../ui/Facts";
import { Form } from "../../ui/Form";
import { Icon, type IconName } from "../../ui/Icon";
import { Kernel } from "../../ui/Kernel";
import { Loaded } from "../../ui/Loaded";
import { Message, Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";
import { ShareOfLimit } from "../../ui/ShareOfLimit";
import { useSearch } from "../../ui/useSearch";
import { MeasureAgain } from "../result/MeasureAgain";
import { useRunFacts } from "../result/useRunFacts";

type Result = Schemas["ResultDetail"];

function Annotate({ result }: { result: Result }) {
  const params = { path: { result_id: result.id } };
  const addNote = (text = "") =>
    reply(
      api.POST("/series/{series_id}/notes", {
        params: { path: { series_id: result.series_id } },
        body: { text, result_id: result.id },
      }),
    );
  const exclude = (reason = "") =>
    reply(api.PUT("/results/{result_id}/exclusion", { params, body: { reason } }));
  return (
    <RequireRole to="add a note or exclude this point">
      <details>
        <summary>Add a note</summary>
        <Form action="Save note" send={(entries) => addNote(entries("text"))}>
          <input name="text" aria-label="Note" required />
        </Form>
      </details>
      {result.excluded === null ? (
        <details>
          <summary>Exclude from the trend</summary>
          <Form action="Exclude" send={(entries) => exclude(entries("reason"))}>
            <input name="reason" aria-label="Reason" placeholder="Why?" required />
          </Form>
        </details>
      ) : (
        <div>
          <Action send={() => reply(api.DELETE("/results/{result_id}/exclusion", { params }))}>
            Restore to the trend
          </Action>
        </div>
      )}
    </RequireRole>
  );
}

function Point({ result }: { result: Result }) {
  const { value, unit, vs_baseline, baseline, rates, share_caveat, previous_id } = result;
  return (
    <>
      <div>
        <Kernel name={result.kernel} />
        <div className="row">
          {value !== null && <span className="reading">{quantity(value, unit)}</span>}
          <StateBadge state={result.status} />
        </div>
      </div>
      {result.excluded !== null && <Notice tone="warn">Excluded: {result.excluded}</Notice>}
      <Message text={result.message} tone={result.status === "skipped" ? "plain" : "bad"} />
      <Facts
        facts={[
          [
            "Speed",
            baseline !== result.kernel &&
              vs_baseline !== null &&
              `${quantity(vs_baseline, "ratio")} ${baseline}`,
          ],
          [
            "Share",
            value !== null && rates?.share != null && (
              <>
                <ShareOfLimit share={rates.share} caveat={share_caveat} /> of{" "}
                {share_caveat ? "its" : `the ${rates.bound}`} limit
              </>
            ),
          ],
          ...useRunFacts(result.run),
        ]}
      />
      <div className="row">
        <Link className="button primary" href={`/results/${result.id}`}>
          Open result
        </Link>
        {previous_id && (
          <Link className="button" href={`/results/${result.id}?beside=${previous_id}`}>
            Compare with previous
          </Link>
        )}
        <MeasureAgain result={result}>Run again</MeasureAgain>
      </div>
      <div key={result.id} className="stack tight">
        <Annotate result={result} />
      </div>
    </>
  );
}

export function PointCard({ id, isLatest }: { id: number; isLatest: boolean }) {
  const search = useSearch();
  const query = useQuery({ ...resultQuery(id), placeholderData: keepPreviousData });
  const step = (label: string, icon: IconName, point?: number | null) => (
    <button
      type="button"
      className="quiet"
      aria-label={label}
      title={label}
      data-repeats
      disabled={!point}
      onClick={() => search.set({ point }, { replace: true })}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <Panel
      title={isLatest ? "Latest point" : "Pinned point"}
      actions={
        <>
          {step("Previous point", "left", query.data?.previous_id)}
          {step("Next point", "right", query.data?.next_id)}
        </>
      }
    >
      <Loaded query={query}>{(result) => <Point result={result} />}</Loaded>
    </Panel>
  );
}
