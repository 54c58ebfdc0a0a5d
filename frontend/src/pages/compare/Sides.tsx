import type { FormEvent } from "react";
import { useFacets } from "../../api/series";
import { relative } from "../../format/dates";
import { Select } from "../../ui/Choices";
import { Field } from "../../ui/Field";
import { entriesOf } from "../../ui/Form";
import { useSearch } from "../../ui/useSearch";
import { useScope } from "../ScopeFilters";
import { useProject, useRecentRuns } from "../useProject";

/** Branches, recent commits and runs, and testbeds, for a field to complete from. */
function Suggestions({ project }: { project?: string }) {
  const facets = useFacets(project).data;
  const runs = useRecentRuns({ project, testbed: useScope().testbed }).data?.items ?? [];
  const options = new Map([
    ["date:7d", "the main branch, a week ago"],
    ["date:now", "the main branch, now"],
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

export function Sides() {
  const search = useSearch();
  const [base, head, threshold] = [search.get("base"), search.get("head"), search.get("percent")];
  // Commits and branches are those of one project. An empty form offers the one last committed to.
  const offered = useProject().data?.name;
  const project = search.get("project") || (!head && offered) || "";
  const projects = useFacets().data?.projects.map(({ name }) => name) ?? [];
  const onSubmit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const entries = entriesOf(event.currentTarget);
    search.set({
      project,
      base: entries("base"),
      head: entries("head"),
      percent: entries("percent"),
      offset: null,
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
          placeholder="commit, branch, date, run:12, testbed:NAME"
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
          onClick={() => search.set({ base: head, head: base, offset: null })}
        >
          Swap
        </button>
      </div>
      <Suggestions project={project || undefined} />
    </form>
  );
}
