import { api, reply, type Schemas } from "../../api/client";
import { localInput } from "../../format/dates";
import { typedPercent } from "../../format/quantity";
import { Field } from "../../ui/Field";
import { type Entries, Form, focus } from "../../ui/Form";

type Rule = Schemas["Rule"];

export const PATTERNS = [
  ["project", "Project"],
  ["testbed", "Testbed"],
  ["operation", "Operation"],
  ["kernel", "Kernel"],
  ["params", "Params"],
  ["metric", "Metric"],
] as const;

function bodyOf(entries: Entries) {
  const [least, until] = [entries("percent"), entries("until")];
  if (!least && !until) throw new Error("Give a least effect, a time to mute until, or both.");
  return {
    ...Object.fromEntries(PATTERNS.map(([name]) => [name, entries(name)])),
    least_effect: least ? Number(least) / 100 : null,
    muted_until: until && new Date(until).toISOString(),
    note: entries("note"),
  };
}

/** With a `rule`, it edits that one. */
export function RuleForm({ rule, onDone }: { rule?: Rule; onDone?: () => void }) {
  const send = async (entries: Entries) => {
    const body = bodyOf(entries);
    await reply(
      rule
        ? api.PUT("/rules/{rule_id}", { params: { path: { rule_id: rule.id } }, body })
        : api.POST("/rules", { body }),
    );
    onDone?.();
  };
  return (
    <Form action={rule ? "Save rule" : "Add rule"} send={send} onCancel={onDone}>
      <div className="fields">
        {PATTERNS.map(([name, label], at) => (
          <Field key={name} label={label}>
            <input
              name={name}
              placeholder={name === "params" ? "dtype=f16 m=40*" : "*"}
              defaultValue={rule?.[name] === "*" ? "" : rule?.[name]}
              ref={rule && at === 0 ? focus : undefined}
            />
          </Field>
        ))}
      </div>
      <Field label="Least effect (%)" hint="Smaller changes open no regression.">
        <input
          name="percent"
          type="number"
          min="0.1"
          max="100000"
          step="any"
          defaultValue={typedPercent(rule?.least_effect)}
        />
      </Field>
      <Field label="Mute until">
        <input
          name="until"
          type="datetime-local"
          max="9998-12-31T00:00"
          defaultValue={rule?.muted_until ? localInput(rule.muted_until) : ""}
        />
      </Field>
      <Field label="Note">
        <input name="note" defaultValue={rule?.note} />
      </Field>
    </Form>
  );
}
