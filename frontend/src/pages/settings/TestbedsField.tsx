import { Field } from "../../ui/Field";

export function TestbedsField({ selectors }: { selectors?: string[] }) {
  return (
    <Field
      label="Testbeds"
      hint="One on each line: a name, or labels that must all hold, as backend=cuda,host=vm."
    >
      <textarea
        name="testbeds"
        rows={2}
        spellCheck={false}
        placeholder="Each that can run it"
        defaultValue={selectors?.join("\n")}
      />
    </Field>
  );
}
