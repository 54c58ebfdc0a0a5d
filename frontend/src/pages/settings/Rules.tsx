import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { moment } from "../../format/dates";
import { MISSING, percent } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { Field } from "../../ui/Field";
import { type Entries, Form } from "../../ui/Form";
import { PagedTable } from "../../ui/PagedTable";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";

const PATTERNS = [
  ["project", "Project"],
  ["testbed", "Testbed"],
  ["operation", "Operation"],
  ["kernel", "Kernel"],
  ["params", "Params"],
  ["metric", "Metric"],
] as const;

function addRule(entries: Entries) {
  const [least, until] = [entries("percent"), entries("until")];
  const body = {
    ...Object.fromEntries(PATTERNS.map(([name]) => [name, entries(name)])),
    least_effect: least ? Number(least) / 100 : null,
    muted_until: until && new Date(until).toISOString(),
    note: entries("note"),
  };
  return reply(api.POST("/rules", { body }));
}

function scope(rule: Schemas["Rule"]): string {
  return (
    PATTERNS.filter(([name]) => rule[name] !== "*")
      .map(([name]) => `${name} ${rule[name]}`)
      .join(", ") || "every series"
  );
}

export function Rules() {
  const rules = usePages(["rules"], (cursor) =>
    reply(api.GET("/rules", { params: { query: { cursor } } })),
  );
  const mayEdit = useMay("submit");
  const remove = (id: number) =>
    reply(api.DELETE("/rules/{rule_id}", { params: { path: { rule_id: id } } }));
  return (
    <div className="with-aside">
      <div className="stack">
        <PagedTable
          title="Rules"
          query={rules}
          empty="No rules. A rule ignores small changes in the series that it matches, or mutes them for a time."
          columns={[
            { title: "Applies to", className: "prose", cell: scope },
            {
              title: "Least effect",
              className: "number",
              cell: (rule) => percent(rule.least_effect),
            },
            {
              title: "Muted until",
              cell: (rule) => (rule.muted_until ? moment(rule.muted_until) : MISSING),
            },
            { title: "Note", className: "prose wide-only", cell: (rule) => rule.note },
            {
              title: "Actions",
              className: "number",
              cell: (rule) =>
                mayEdit && (
                  <Action
                    className="quiet"
                    ask={`Delete the rule for ${scope(rule)}?`}
                    send={() => remove(rule.id)}
                  >
                    Delete
                  </Action>
                ),
            },
          ]}
        />
      </div>
      <Panel title="Add a rule" note="* stands for any text.">
        <RequireRole to="add a rule">
          <Form action="Add rule" send={addRule}>
            <div className="fields">
              {PATTERNS.map(([name, label]) => (
                <Field key={name} label={label}>
                  <input name={name} placeholder={name === "params" ? "dtype=f16 m=40*" : "*"} />
                </Field>
              ))}
            </div>
            <Field label="Least effect (%)" hint="Smaller changes open no regression.">
              <input name="percent" type="number" min="0.1" step="any" />
            </Field>
            <Field label="Mute until">
              <input name="until" type="datetime-local" />
            </Field>
            <Field label="Note">
              <input name="note" />
            </Field>
          </Form>
        </RequireRole>
      </Panel>
    </div>
  );
}
