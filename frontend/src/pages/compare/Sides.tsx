import { useQuery } from "@tanstack/react-query";
import type { FormEvent } from "react";
import { api, reply } from "../../api/client";
import { useFacets } from "../../api/series";
import { relative } from "../../format/dates";
import { Select } from "../../ui/Choices";
import { Field } from "../../ui/Field";
import { entriesOf } from "../../ui/Form";
import { useSearch } from "../../ui/useSearch";
import { useScope } from "../ScopeFilters";

const RECENT_RUNS = 40;

function useRecentRuns(scope: { project?: string; testbed?: string }) {
  const query = { ...scope, limit: RECENT_RUNS };
  const { data } = useQuery({
    queryKey: ["runs", query],
    queryFn: () => reply(api.GET("/runs", { params: { query } })),
  });
  return data?.items ?? [];
}

/** Branches, recent commits and runs, and testbeds, for a field to complete from. */
function Suggestions({ project }: { project?: string }) {
  const facets = useFacets(project).data;
  const runs = useRecentRuns({ project, testbed: useScope().testbed });
  const options = new Map([
    ...(facets?.branches ?? []).map(({ name }) => [name, "branch"] as const),
    ...runs.map(({ id, commit, testbed, started_at }) =>
      commit
        ? ([commit.sha.slice(0, 12), commit.subject ?? "commit"] as const)
        : ([`run:${id}`, `${testbed}, ${relative(started_at)}`] as const),
    ),
    ...(facets?.testbeds ?? []).map(({ name }) => [`testbed:${name}`, "testbed"] as const),
  ]);
  return (
    <datalist id="sides">
      {[...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </datalist>
  );
}

/** Commits and branches are those of one project. An empty form offers the one last committed to. */
function useProject(): string {
  const search = useSearch();
  const runs = useRecentRuns({});
  const latest = !search.get("head") && (runs.find(({ commit }) => commit) ?? runs[0])?.project;
  return search.get("project") || latest || "";
}

export function Sides() {
  const search = useSearch();
  const [base, head, threshold] = [search.get("base"), search.get("head"), search.get("percent")];
  const project = useProject();
  const projects = useFacets().data?.projects.map(({ name }) => name) ?? [];
  const onSubmit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const entries = entriesOf(event.currentTarget);
    search.set({
      project,
      base: entries("base"),
      head: entries("head"),
      percent: entries("percent"),
    });
  };
  const side = { list: "sides", required: true, autoComplete: "off" };
  return (
    <form key={[base, head, threshold].join()} className="sides" onSubmit={onSubmit}>
      {projects.some((name) => name !== (project || "default")) && (
        <Field label="Project">
          <Select
            value={project || "default"}
            choices={projects}
            onChange={(name) => search.set({ project: name })}
          />
        </Field>
      )}
      <Field label="Base">
        <input {...side} name="base" defaultValue={base} placeholder="main" />
      </Field>
      <Field label="Head">
        <input
          {...side}
          name="head"
          defaultValue={head}
          placeholder="commit, branch, run:12, testbed:NAME"
        />
      </Field>
      <Field label="Threshold (%)">
        <input
          name="percent"
          type="number"
          min="0"
          step="any"
          defaultValue={threshold}
          placeholder="2"
        />
      </Field>
      <div className="row">
        <button type="submit" className="primary">
          Compare
        </button>
        <button
          type="button"
          disabled={!base}
          onClick={() => search.set({ base: head, head: base })}
        >
          Swap
        </button>
      </div>
      <Suggestions project={project || undefined} />
    </form>
  );
}
