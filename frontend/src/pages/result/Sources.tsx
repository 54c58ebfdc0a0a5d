import { useQuery } from "@tanstack/react-query";
import { IMMUTABLE } from "../../api/cache";
import { ApiError, api, reply, type Schemas } from "../../api/client";
import { Select } from "../../ui/Choices";
import { CopyButton } from "../../ui/Copy";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { Source } from "../../ui/Source";
import { useSearch } from "../../ui/useSearch";

export function Sources({ build }: { build: Schemas["Build"] }) {
  const search = useSearch();
  const paths = Object.keys(build.files);
  const path =
    [search.get("file"), build.source, ...paths].find((each) => each && paths.includes(each)) ?? "";
  const source_hash = build.files[path] ?? "";
  const source = useQuery({
    queryKey: ["source", source_hash],
    queryFn: () => reply(api.GET("/sources/{source_hash}", { params: { path: { source_hash } } })),
    enabled: Boolean(source_hash),
    ...IMMUTABLE,
  });
  const actions = (
    <>
      {paths.length > 1 && (
        <Select
          aria-label="File"
          value={path}
          choices={paths}
          onChange={(file) => search.set({ file }, { replace: true })}
        />
      )}
      {source.data && <CopyButton className="quiet" text={source.data.text} />}
    </>
  );
  return (
    path && (
      <Panel title="Source" note={paths.length === 1 && path} actions={actions} flush>
        {source.error instanceof ApiError && source.error.status === 404 ? (
          <p className="padded muted">
            Only its hash is known. The server keeps the sources that come with a job.
          </p>
        ) : (
          <Loaded query={source}>{({ text }) => <Source path={path} text={text} />}</Loaded>
        )}
      </Panel>
    )
  );
}
