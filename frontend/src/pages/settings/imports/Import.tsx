import { useMutation } from "@tanstack/react-query";
import { type FormEvent, useRef, useState } from "react";
import { api, reply, type Schemas } from "../../../api/client";
import { Field } from "../../../ui/Field";
import { entriesOf, listed } from "../../../ui/Form";
import { Loading } from "../../../ui/Loaded";
import { Notice, Refusal } from "../../../ui/Notice";
import { Panel } from "../../../ui/Panel";
import { ServerText } from "../../../ui/ServerText";
import { ImportReport } from "./ImportReport";
import { type Choices, MappingTable } from "./MappingTable";
import { PastImports } from "./PastImports";
import { SavedMappings } from "./SavedMappings";

const TEXT_OPTIONS = [
  ["unit", "Unit", "us"],
  ["operation", "Operation", "gemm"],
  ["commit", "Commit", ""],
  ["branch", "Branch", ""],
  ["param", "Params to add", "n=4096, dtype=f16"],
  ["format", "Format", "csv"],
  ["replace", "Corrects import", "12"],
] as const;
const CHOICE_OPTIONS = [
  ["direction", "Better is", "lower", "higher"],
  ["decimal", "Decimal mark", "point", "comma"],
  ["date_order", "Date order", "day-first", "month-first"],
] as const;

interface Sending {
  form: HTMLFormElement;
  choices: Choices;
  store: boolean;
}

async function upload({ form, choices, store }: Sending): Promise<Schemas["ImportPreview"]> {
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
    column: [...choices].map(([heading, choice]) => `${heading}=${choice}`),
    save_mapping: entries("save_mapping") !== undefined,
  };
  const headers = { "Content-Type": "application/octet-stream" };
  const request = { params: { query }, headers, body: "", bodySerializer: () => file };
  if (!store) return reply(api.POST("/imports/preview", request));
  return { report: await reply(api.POST("/imports", request)), refusal: null, mapping: null };
}

export function Import() {
  const form = useRef<HTMLFormElement>(null);
  const [choices, setChoices] = useState<Choices>(new Map());
  // Kept while the next one loads, so that the table of columns stays under the pointer.
  const [shown, setShown] = useState<Schemas["ImportPreview"]>();
  const sending = useMutation({ mutationFn: upload });
  const send = (chosen: Choices, store: boolean) => {
    if (form.current)
      sending.mutate({ form: form.current, choices: chosen, store }, { onSuccess: setShown });
  };
  const choose = (heading: string, choice: string) => {
    const chosen = new Map(choices).set(heading, choice);
    setChoices(chosen);
    send(chosen, false);
  };
  const onSubmit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const pressed = (event.nativeEvent as SubmitEvent).submitter;
    send(choices, pressed?.getAttribute("value") === "store");
  };
  const onFile = (chosen: boolean) => {
    setChoices(new Map());
    setShown(undefined);
    if (chosen) send(new Map(), false);
  };
  return (
    <div className="stack">
      <div className="columns">
        <div className="stack">
          <Panel title="Import a file" note="The format is recognised from its contents.">
            <form ref={form} className="stack" onSubmit={onSubmit}>
              <Field
                label="File"
                hint="Results that another tool wrote, or a CSV. A file imported twice is stored once."
              >
                <input
                  name="file"
                  type="file"
                  required
                  onChange={(event) => onFile(event.target.value !== "")}
                />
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
              {shown?.mapping && (
                <label className="row">
                  <input type="checkbox" name="save_mapping" />
                  Save this mapping for the project
                </label>
              )}
              {/* Leaving a unit's box starts a preview, which must not swallow the click that left it. */}
              <fieldset className="row" disabled={sending.isPending && sending.variables.store}>
                <button type="submit">Preview</button>
                <button type="submit" className="primary" value="store">
                  Import
                </button>
              </fieldset>
              <Refusal error={sending.error} />
            </form>
          </Panel>
          {shown?.mapping && (
            <Panel
              title="Columns"
              note={
                shown.report?.used_saved_mapping
                  ? "From a saved mapping."
                  : "Change any that is misread."
              }
              flush
            >
              <MappingTable columns={shown.mapping.columns} choices={choices} choose={choose} />
            </Panel>
          )}
        </div>
        {sending.isPending ? (
          <Loading />
        ) : shown?.report ? (
          <ImportReport report={shown.report} />
        ) : shown?.refusal ? (
          <Panel title="Preview">
            <div role="status">
              <Notice tone="bad">
                {shown.mapping?.columns.some((column) => column.doubt) ? (
                  "Some columns are in doubt. Choose what each of them is read as."
                ) : (
                  <ServerText text={shown.refusal} />
                )}
              </Notice>
            </div>
          </Panel>
        ) : (
          <div className="empty wide-only">
            <p>A preview shows how the file is read, and stores nothing.</p>
          </div>
        )}
      </div>
      <PastImports onUndone={(id) => id === shown?.report?.id && setShown(undefined)} />
      <SavedMappings />
    </div>
  );
}
