import type { Schemas } from "../../api/client";
import { describeParams } from "../../format/params";
import { counted } from "../../format/quantity";
import { Select } from "../../ui/Choices";
import { Check, Field } from "../../ui/Field";
import { Kernel } from "../../ui/Kernel";
import { ServerText } from "../../ui/ServerText";
import { type Draft, sourcePath } from "./draft";

interface FieldsProps {
  catalogue: Schemas["Catalogue"];
  draft: Draft;
  edit: (changes: Partial<Draft>) => void;
}

export function OperationFields({ catalogue, draft, edit }: FieldsProps) {
  const operation = catalogue.operations.find(({ name }) => name === draft.operation);
  if (!operation) return null;
  const dtype = draft.dtype || String(operation.defaults.dtype);
  const kernels = Map.groupBy(
    operation.kernels.filter((kernel) => !kernel.baseline && kernel.dtypes.includes(dtype)),
    ({ name }) => name,
  );
  const toggle = (name: string, on: boolean) =>
    edit({
      kernels: on ? [...draft.kernels, name] : draft.kernels.filter((other) => other !== name),
    });
  return (
    <>
      <div className="fields">
        <Field label="Operation" hint={<ServerText text={operation.summary} />}>
          <Select
            value={draft.operation}
            choices={catalogue.operations.map(({ name }) => name)}
            onChange={(name) => edit({ operation: name, shapes: "", dtype: "", kernels: [] })}
          />
        </Field>
        <Field label="Data type">
          <Select
            value={dtype}
            choices={operation.dtypes}
            onChange={(value) => edit({ dtype: value, kernels: [] })}
          />
        </Field>
      </div>
      <Field
        label="Shapes"
        hint={`One on each line, with ${operation.dimensions.join(", ")}. Leave it empty for those shown.`}
      >
        <textarea
          rows={3}
          spellCheck={false}
          value={draft.shapes}
          placeholder={operation.shapes.map((shape) => describeParams(shape, ", ")).join("\n")}
          onChange={(event) => edit({ shapes: event.target.value })}
        />
      </Field>
      <fieldset>
        <legend>Kernels</legend>
        <div className="legend">
          {[...kernels].map(([name, [first]]) => (
            <Check
              key={name}
              checked={draft.kernels.includes(name)}
              onChange={(on) => toggle(name, on)}
            >
              <span title={first?.summary}>
                <Kernel name={name} />
              </span>
            </Check>
          ))}
        </div>
        <span className="muted small">
          With none ticked, all that the testbed can run. The baseline always runs beside them.
        </span>
      </fieldset>
    </>
  );
}

export function SuiteFields({ catalogue, draft, edit }: FieldsProps) {
  const suite = catalogue.suites.find(({ name }) => name === draft.suite);
  return (
    <Field
      label="Suite"
      hint={
        suite &&
        `${suite.question} ${counted(suite.cases, "case")} of ${suite.operations.join(", ")}.`
      }
    >
      <Select
        value={draft.suite}
        choices={catalogue.suites.map(({ name }) => name)}
        onChange={(name) => edit({ suite: name })}
      />
    </Field>
  );
}

export function OwnFields({ draft, edit }: FieldsProps) {
  return (
    <>
      <Field
        label="Source"
        hint={
          <>
            Sent as {sourcePath(draft.manifest)}. For several files, use{" "}
            <code>kernelwatch submit</code>.
          </>
        }
      >
        <textarea
          rows={12}
          required
          spellCheck={false}
          value={draft.source}
          onChange={(event) => edit({ source: event.target.value })}
        />
      </Field>
      {Object.entries(draft.otherSources).map(([path, text]) => (
        <details key={path}>
          <summary>{path}</summary>
          <textarea
            rows={12}
            aria-label={path}
            spellCheck={false}
            value={text}
            onChange={(event) =>
              edit({ otherSources: { ...draft.otherSources, [path]: event.target.value } })
            }
          />
        </details>
      ))}
      <Field
        label="Manifest"
        hint={
          <>
            How to launch it, and which operation it computes. <code>kernelwatch init</code> drafts
            one from a source file.
          </>
        }
      >
        <textarea
          rows={10}
          required
          spellCheck={false}
          value={draft.manifest}
          onChange={(event) => edit({ manifest: event.target.value })}
        />
      </Field>
    </>
  );
}
