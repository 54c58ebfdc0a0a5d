import { api, reply, type Schemas } from "../../api/client";
import { useMay } from "../../api/session";
import { Field } from "../../ui/Field";
import { type Entries, Form } from "../../ui/Form";
import { Merge } from "./Merge";

type Series = Schemas["Series"];

function Rename({ series: { project, operation, kernel } }: { series: Series }) {
  const rename = (entries: Entries) =>
    reply(
      api.POST("/kernels/rename", {
        body: {
          project,
          operation,
          without_operation: !operation,
          kernel,
          to: entries("to") ?? "",
        },
      }),
    );
  return (
    <Form action="Rename" send={rename}>
      <Field
        label="New name of the kernel"
        hint={`In all its series ${operation ? `of ${operation}` : "that have no operation"}. Each takes in any that has begun under the new name.`}
      >
        <input name="to" required />
      </Field>
    </Form>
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
