import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "../../api/base";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { dotted, seriesName } from "../../format/names";
import { briefParams } from "../../format/params";
import { Action } from "../../ui/Action";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { SearchBox } from "../../ui/SearchBox";
import { When } from "../../ui/When";
import { keyOf } from "../operation/cases";
import { labelBeside } from "./useLines";
import { useRelatedSeries } from "./useRelatedSeries";

type Series = Schemas["Series"];

/** What makes two series' values unlike, whatever the kernel does. */
function mismatches(series: Series, other: Series): string[] {
  const traits: [string, (each: Series) => string][] = [
    ["operation", ({ operation }) => operation ?? "none"],
    ["case", ({ params }) => keyOf(params) || "none"],
    ["testbed", ({ testbed }) => testbed],
    ["method", ({ method }) => method],
  ];
  return traits
    .filter(([, of]) => of(series) !== of(other))
    .map(([name, of]) => `another ${name} (${of(other)}, not ${of(series)})`);
}

export function Merge({ series }: { series: Series }) {
  const [words, setWords] = useState("");
  const [chosen, setChosen] = useState("");
  const { related, isCut } = useRelatedSeries(series, words, series.project);
  const target = related.find(({ id }) => String(id) === chosen);
  const unlike = target ? mismatches(series, target) : [];
  const warning =
    unlike.length > 0 &&
    `That series is of ${unlike.join(" and ")}. Its history would mix values that cannot be compared.`;
  const merge = async () => {
    const request = { params: { path: { series_id: series.id } }, body: { into: Number(chosen) } };
    const { id } = await reply(api.POST("/series/{series_id}/merge", request));
    navigate(`/series/${id}`, { replace: true });
  };
  return (
    <Form action="Merge" ask={warning ? `${warning} Merge all the same?` : undefined} send={merge}>
      <Field
        label="Merge into"
        hint={`It takes this series' points and future results, until you undo that.${isCut ? " Search to see more." : ""}`}
      >
        <select
          required
          value={target?.id ?? ""}
          onChange={({ target }) => setChosen(target.value)}
        >
          <option value="">Choose a series</option>
          {related.map((other) => (
            <option key={other.id} value={other.id}>
              {labelBeside(series, other)}
            </option>
          ))}
        </select>
      </Field>
      <div className="row">
        <SearchBox label="Search the project's series" value={words} onChange={setWords} />
      </div>
      {warning && <Notice tone="warn">{warning}</Notice>}
    </Form>
  );
}

export function MergedSeries({ series: { id: series_id } }: { series: Series }) {
  const isAdmin = useMay("admin");
  const { data = [] } = useQuery({
    queryKey: ["series", series_id, "merged"],
    queryFn: () =>
      reply(api.GET("/series/{series_id}/merged", { params: { path: { series_id } } })),
  });
  const undo = (merged_id: number) =>
    reply(
      api.DELETE("/series/{series_id}/merged/{merged_id}", {
        params: { path: { series_id, merged_id } },
      }),
    );
  return (
    data.length > 0 && (
      <Panel title="Merged into this series">
        {data.map((merged) => (
          <div key={merged.id} className="row">
            <span className="wrap">
              {dotted(seriesName(merged), briefParams(merged.params), merged.testbed)}
            </span>
            <span className="muted">
              <When time={merged.merged_at} />
            </span>
            {isAdmin && <Action send={() => undo(merged.id)}>Undo the merge</Action>}
          </div>
        ))}
      </Panel>
    )
  );
}
