import { navigate } from "../../api/base";
import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { Field } from "../../ui/Field";
import { type Entries, Form } from "../../ui/Form";
import { labelBeside } from "./useLines";
import { useRelatedSeries } from "./useRelatedSeries";

type Series = Schemas["Series"];

function Rename({ series: { project, operation, kernel } }: { series: Series }) {
  const rename = (entries: Entries) =>
    reply(
      api.POST("/kernels/rename", {
        body: { project, operation, kernel, to: entries("to") ?? "" },
      }),
    );
  return (
    <Form
      action="Rename"
      ask="Rename it? Series that this joins cannot be parted again."
      send={rename}
    >
      <Field
        label="New name of the kernel"
        hint="In all its series. Each joins any series that has begun under the new name."
      >
        <input name="to" required />
      </Field>
    </Form>
  );
}

function Merge({ series }: { series: Series }) {
  const targets = useRelatedSeries(series).filter(({ project }) => project === series.project);
  const merge = async (entries: Entries) => {
    const request = {
      params: { path: { series_id: series.id } },
      body: { into: Number(entries("into")) },
    };
    const { id } = await reply(api.POST("/series/{series_id}/merge", request));
    navigate(`/series/${id}`, { replace: true });
  };
  return (
    targets.length > 0 && (
      <Form action="Merge" ask="Merge the two series? They cannot be parted again." send={merge}>
        <Field label="Merge into" hint="It takes this series' points, and all its future results.">
          <select name="into" required>
            <option value="">Choose a series</option>
            {targets.map((other) => (
              <option key={other.id} value={other.id}>
                {labelBeside(series, other)}
              </option>
            ))}
          </select>
        </Field>
      </Form>
    )
  );
}

function Direction({ series }: { series: Series }) {
  const save = (entries: Entries) =>
    reply(
      api.PATCH("/series/{series_id}", {
        params: { path: { series_id: series.id } },
        body: { direction: (entries("direction") ?? null) as Series["direction"] },
      }),
    );
  return (
    <Form action="Save" send={save} keepsEntries>
      <Field label="Better is" hint="Until this is known, no change is a regression.">
        <select name="direction" defaultValue={series.direction ?? ""}>
          <option value="">not known</option>
          <option>lower</option>
          <option>higher</option>
        </select>
      </Field>
    </Form>
  );
}

export function EditSeries({ series }: { series: Series }) {
  const isAdmin = useMay("admin");
  const mayDirect = useMay("submit") && series.unit !== "s";
  return (
    (isAdmin || mayDirect) && (
      <details>
        <summary className="muted">Edit this series</summary>
        <div className="panel padded halves">
          {isAdmin && !series.builtin && <Rename series={series} />}
          {isAdmin && <Merge series={series} />}
          {mayDirect && <Direction series={series} />}
        </div>
      </details>
    )
  );
}
