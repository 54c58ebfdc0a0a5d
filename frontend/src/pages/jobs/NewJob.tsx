import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { BASE } from "../../api/base";
import type { Schemas } from "../../api/client";
import { startJob, useCatalogue } from "../../api/jobs";
import { TESTBEDS } from "../../api/testbeds";
import { curlLine } from "../../format/shell";
import { Segments, Select } from "../../ui/Choices";
import { Copyable } from "../../ui/Copy";
import { Check, Field } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { Refusal } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";
import { useSearch } from "../../ui/useSearch";
import {
  type Draft,
  EVERY_TESTBED,
  EXAMPLE_MANIFEST,
  EXAMPLE_SOURCE,
  requestOf,
  type Target,
} from "./draft";
import { OperationFields, OwnFields, SuiteFields } from "./TargetFields";

const TARGETS = [
  ["operation", "An operation"],
  ["suite", "A suite"],
  ["own", "Your own kernel"],
] as const;
const FIELDS = { operation: OperationFields, suite: SuiteFields, own: OwnFields };

function Curl({ target, draft }: { target: Target; draft: Draft }) {
  try {
    return (
      <Copyable
        text={curlLine(`${location.origin}${BASE}/api/v1/jobs`, requestOf(target, draft))}
      />
    );
  } catch (error) {
    return <p className="muted">{(error as Error).message}</p>;
  }
}

function JobForm({ catalogue }: { catalogue: Schemas["Catalogue"] }) {
  const search = useSearch();
  const target = TARGETS.find(([name]) => name === search.get("target"))?.[0] ?? "operation";
  const [draft, setDraft] = useState<Draft>({
    operation:
      (
        catalogue.operations.find(({ name }) => name === search.get("operation")) ??
        catalogue.operations[0]
      )?.name ?? "",
    suite: catalogue.suites[0]?.name ?? "",
    shapes: "",
    dtype: "",
    kernels: [],
    manifest: EXAMPLE_MANIFEST,
    source: EXAMPLE_SOURCE,
    testbed: search.get("testbed"),
    project: search.get("project"),
    diagnose: false,
  });
  const edit = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const testbeds = (useQuery(TESTBEDS).data ?? [])
    .filter(({ backend }) => backend)
    .map(({ name, state }) => [name, `${name} (${state})`] as const);
  const sending = useMutation({ mutationFn: async () => startJob(requestOf(target, draft)) });
  const Fields = FIELDS[target];
  return (
    <div className="columns">
      <Panel>
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            sending.mutate();
          }}
        >
          <div>
            <Segments
              label="What to measure"
              value={target}
              choices={TARGETS}
              onChange={(value) => search.set({ target: value })}
            />
          </div>
          <Fields catalogue={catalogue} draft={draft} edit={edit} />
          <div className="fields">
            <Field label="Testbed">
              <Select
                value={draft.testbed}
                choices={[
                  ["", "Any that can run it"],
                  [EVERY_TESTBED, "Each that can run it"],
                  ...testbeds,
                ]}
                onChange={(testbed) => edit({ testbed })}
              />
            </Field>
            <Field label="Project">
              <input
                placeholder="default"
                value={draft.project}
                onChange={(event) => edit({ project: event.target.value })}
              />
            </Field>
          </div>
          <Check checked={draft.diagnose} onChange={(diagnose) => edit({ diagnose })}>
            Diagnose with Nsight Compute and compute-sanitizer
          </Check>
          <Refusal error={sending.error} />
          <RequireRole to="submit a job">
            <div>
              <button type="submit" className="primary" disabled={sending.isPending}>
                Submit job
              </button>
            </div>
          </RequireRole>
        </form>
      </Panel>
      <Panel title="The same from a shell">
        <Curl target={target} draft={draft} />
      </Panel>
    </div>
  );
}

export function NewJob() {
  return (
    <Page title="New job">
      <Loaded query={useCatalogue()}>{(catalogue) => <JobForm catalogue={catalogue} />}</Loaded>
    </Page>
  );
}
