import { useMutation } from "@tanstack/react-query";
import type { FormEvent } from "react";
import { api, reply } from "../../api/client";
import { Field } from "../../ui/Field";
import { entriesOf, listed } from "../../ui/Form";
import { Loading } from "../../ui/Loaded";
import { Refusal } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { ImportReport } from "./ImportReport";

const TEXT_OPTIONS = [
  ["unit", "Unit", "us"],
  ["operation", "Operation", "gemm"],
  ["commit", "Commit", ""],
  ["branch", "Branch", ""],
  ["param", "Params to add", "n=4096, dtype=f16"],
  ["param_column", "Param columns", "m, n"],
] as const;
const CHOICE_OPTIONS = [
  ["direction", "Better is", "lower", "higher"],
  ["decimal", "Decimal mark", "point", "comma"],
  ["date_order", "Date order", "day-first", "month-first"],
] as const;

function upload({ form, dry_run }: { form: HTMLFormElement; dry_run: boolean }) {
  const file = new FormData(form).get("file") as File;
  const entries = entriesOf(form);
  const date = entries("date");
  const query = {
    ...Object.fromEntries(
      [...TEXT_OPTIONS, ...CHOICE_OPTIONS].map(([name]) => [name, entries(name)]),
    ),
    filename: file.name,
    project: entries("project"),
    testbed: entries("testbed"),
    date: date && new Date(date).toISOString(),
    param: listed(entries("param")),
    param_column: listed(entries("param_column")),
    dry_run,
  };
  const headers = { "Content-Type": "application/octet-stream" };
  return reply(
    api.POST("/imports", { params: { query }, headers, body: "", bodySerializer: () => file }),
  );
}

export function Import() {
  const sending = useMutation({ mutationFn: upload });
  const onSubmit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const pressed = (event.nativeEvent as SubmitEvent).submitter;
    sending.mutate({
      form: event.currentTarget,
      dry_run: pressed?.getAttribute("value") !== "store",
    });
  };
  return (
    <div className="columns">
      <Panel title="Import a file" note="The format is recognised from its contents.">
        <form className="stack" onSubmit={onSubmit}>
          <Field
            label="File"
            hint="Results that another tool wrote, or a CSV. A file imported twice is stored once."
          >
            <input name="file" type="file" required />
          </Field>
          <div className="fields">
            <Field label="Testbed" hint="Unless the file names its GPU.">
              <input name="testbed" />
            </Field>
            <Field label="Project">
              <input name="project" placeholder="default" />
            </Field>
          </div>
          <details>
            <summary>What the file leaves unsaid</summary>
            <div className="fields">
              {TEXT_OPTIONS.map(([name, label, example]) => (
                <Field key={name} label={label}>
                  <input name={name} placeholder={example} />
                </Field>
              ))}
              {CHOICE_OPTIONS.map(([name, label, ...values]) => (
                <Field key={name} label={label}>
                  <select name={name}>
                    <option value="">As in the file</option>
                    {values.map((value) => (
                      <option key={value}>{value}</option>
                    ))}
                  </select>
                </Field>
              ))}
              <Field label="Measured on">
                <input name="date" type="datetime-local" />
              </Field>
            </div>
          </details>
          <Refusal error={sending.error} />
          <fieldset className="row" disabled={sending.isPending}>
            <button type="submit">Preview</button>
            <button type="submit" className="primary" value="store">
              Import
            </button>
          </fieldset>
        </form>
      </Panel>
      {sending.isPending ? (
        <Loading />
      ) : sending.data ? (
        <ImportReport report={sending.data} />
      ) : (
        <div className="empty wide-only">
          <p>A preview shows how the file is read, and stores nothing.</p>
        </div>
      )}
    </div>
  );
}
