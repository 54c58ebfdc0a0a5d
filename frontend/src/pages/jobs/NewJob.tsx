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
import { Notice, Refusal } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";
import { useSearch } from "../../ui/useSearch";
import { type Draft, draftOf, EVERY_TESTBED, requestOf, SAME_TESTBEDS, type Target } from "./draft";
import { CUDA_EXAMPLE, NUMPY_EXAMPLE } from "./examples";
import { OperationFields, OwnFields, SuiteFields } from "./TargetFields";
import { useJobRequest } from "./useJob";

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

interface Props {
  catalogue: Schemas["Catalogue"];
  fleet: Schemas["Testbed"][];
  edited?: Schemas["JobRequest"];
}

/** Why a pasted kernel would wait for ever, where there is no GPU. */
function NoGpu({ fleet }: { fleet: Schemas["Testbed"][] }) {
  const runsPython = fleet.some(({ workers }) =>
    workers.some(({ state, allow_host_code }) => allow_host_code && state !== "offline"),
  );
  return (
    <Notice tone={runsPython ? "plain" : "warn"}>
      No GPU has joined, so only Python kernels on NumPy arrays can run.
      {!runsPython && (
        <>
          {" "}
          They need a worker that may run them: start the server with{" "}
          <code className="nowrap">kernelwatch serve --allow-host-code</code>.
        </>
      )}
    </Notice>
  );
}

function JobForm({ catalogue, fleet, edited }: Props) {
  const hasGpu = fleet.some(({ backend }) => backend === "cuda");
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
    ...(hasGpu ? CUDA_EXAMPLE : NUMPY_EXAMPLE),
    otherSources: {},
    kept: {},
    testbed: search.get("testbed"),
    project: search.get("project"),
    diagnose: false,
    ...(edited && draftOf(edited)),
  });
  const edit = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const testbeds = fleet
    .filter(({ backend }) => backend)
    .map(({ name, state }) => [name, `${name} (${state})`] as const);
  const asBefore = edited?.testbeds.length
    ? [[SAME_TESTBEDS, edited.testbeds.join(" or ")] as const]
    : [];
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
          {target === "own" && !hasGpu && <NoGpu fleet={fleet} />}
          <Fields catalogue={catalogue} draft={draft} edit={edit} />
          <div className="fields">
            <Field label="Testbed">
              <Select
                value={draft.testbed}
                choices={[
                  ["", "Any that can run it"],
                  [EVERY_TESTBED, "Each that can run it"],
                  ...asBefore,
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

function EditedJob({ id, ...props }: Props & { id: number }) {
  return (
    <Loaded query={useJobRequest(id)}>{(edited) => <JobForm {...props} edited={edited} />}</Loaded>
  );
}

export function NewJob() {
  const from = Number(useSearch().get("from"));
  const testbeds = useQuery(TESTBEDS);
  return (
    <Page title="New job" about={from > 0 && `It starts from job ${from}.`}>
      <Loaded query={useCatalogue()}>
        {(catalogue) => (
          <Loaded query={testbeds}>
            {(fleet) =>
              from > 0 ? (
                <EditedJob key={from} id={from} catalogue={catalogue} fleet={fleet} />
              ) : (
                <JobForm catalogue={catalogue} fleet={fleet} />
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
