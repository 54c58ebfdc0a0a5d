import { useState } from "react";
import { navigate } from "../../api/base";
import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { dotted, seriesName } from "../../format/names";
import { briefParams } from "../../format/params";
import { counted } from "../../format/quantity";
import { Check, Field } from "../../ui/Field";
import { type Entries, Form } from "../../ui/Form";
import { LongName } from "../../ui/Kernel";
import { More } from "../../ui/More";

type Detail = Schemas["RegressionDetail"];

/** What can move on its own: whole families where there are several, and else single changes. */
function partsOf({ families, changes }: Detail): { label: string; split: Schemas["Split"] }[] {
  const byName = Map.groupBy(families, ({ name }) => name);
  if (byName.size > 1)
    return [...byName].map(([name, alike]) => {
      const count = alike.reduce((sum, { change_count }) => sum + change_count, 0);
      return { label: `${name} (${counted(count, "change")})`, split: { families: [name] } };
    });
  return changes.map(({ id, series }) => ({
    label: dotted(seriesName(series), briefParams(series.params), series.testbed),
    split: { change_ids: [id] },
  }));
}

function Split({ regression }: { regression: Detail }) {
  const [chosen, setChosen] = useState<string[]>([]);
  const parts = partsOf(regression).map((part) => ({ ...part, key: JSON.stringify(part.split) }));
  const split = async () => {
    const moving = parts.filter(({ key }) => chosen.includes(key)).map((part) => part.split);
    if (moving.length === 0) throw new Error("Tick what is to move.");
    const { id } = await reply(
      api.POST("/regressions/{regression_id}/split", {
        params: { path: { regression_id: regression.id } },
        body: {
          families: moving.flatMap(({ families }) => families ?? []),
          change_ids: moving.flatMap(({ change_ids }) => change_ids ?? []),
        },
      }),
    );
    navigate(`/regressions/${id}`);
  };
  return (
    <Form action="Split off" send={split}>
      <fieldset>
        <legend>Move to a new regression</legend>
        <div className="stack tight scroll chart-table">
          {parts.map(({ key, label }) => (
            <Check
              key={key}
              checked={chosen.includes(key)}
              onChange={(on) => setChosen(on ? [...chosen, key] : chosen.filter((k) => k !== key))}
            >
              <LongName name={label} />
            </Check>
          ))}
        </div>
      </fieldset>
    </Form>
  );
}

function Merge({ regression: { id, project } }: { regression: Detail }) {
  const state: Detail["state"][] = ["open", "acknowledged"];
  const query = { project, state, max_changes: 1 };
  const active = usePages(["regressions", "to merge", query], (cursor) =>
    reply(api.GET("/regressions", { params: { query: { ...query, cursor } } })),
  );
  const others = active.data?.filter((other) => other.id !== id) ?? [];
  const merge = async (entries: Entries) => {
    const into = await reply(
      api.POST("/regressions/{regression_id}/merge", {
        params: { path: { regression_id: id } },
        body: { into: Number(entries("into")) },
      }),
    );
    navigate(`/regressions/${into.id}`, { replace: true });
  };
  if (others.length === 0)
    return <p className="muted">No other regression of this project is open to merge into.</p>;
  return (
    <Form action="Merge" send={merge}>
      <Field label="Merge into" hint="It takes all these changes, and their triage.">
        <select name="into" required>
          <option value="">Choose a regression</option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {other.id}: {other.title.slice(0, 120)}
            </option>
          ))}
        </select>
      </Field>
      <More query={active} />
    </Form>
  );
}

export function Regroup({ regression }: { regression: Detail }) {
  const [isOpen, setOpen] = useState(false);
  return (
    useMay("submit") && (
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="muted">Split or merge this regression</summary>
        {isOpen && (
          <div key={regression.id} className="panel padded halves">
            {regression.change_count > 1 && <Split regression={regression} />}
            <Merge regression={regression} />
          </div>
        )}
      </details>
    )
  );
}
