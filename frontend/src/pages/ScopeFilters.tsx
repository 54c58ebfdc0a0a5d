import { useFacets } from "../api/series";
import { Select } from "../ui/Choices";
import { useSearch } from "../ui/useSearch";

export function useScope() {
  const search = useSearch();
  const chosen = (name: string) => search.get(name) || undefined;
  return { project: chosen("project"), testbed: chosen("testbed"), branch: chosen("branch") };
}

/** A filter in the URL. With nothing to choose between, it is not shown. */
export function Filter({
  name,
  label,
  all,
  options,
  fewest = 2,
}: {
  name: string;
  label: string;
  all: string;
  options?: { name: string }[];
  fewest?: number;
}) {
  const search = useSearch();
  const value = search.get(name);
  if (!value && (options?.length ?? 0) < fewest) return null;
  const choices = [["", all] as const, ...(options ?? []).map((option) => option.name)];
  return (
    <Select
      aria-label={label}
      value={value}
      choices={choices}
      onChange={(next) => search.set({ [name]: next, offset: null })}
    />
  );
}

export function ProjectFilter() {
  const options = useFacets(useScope().project).data?.projects;
  return <Filter name="project" label="Project" all="All projects" options={options} />;
}

export function TestbedFilter() {
  const options = useFacets(useScope().project).data?.testbeds;
  return <Filter name="testbed" label="Testbed" all="All testbeds" options={options} />;
}
