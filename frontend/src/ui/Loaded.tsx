import type { ReactNode } from "react";
import { ApiError } from "../api/client";
import { Empty } from "./Empty";
import { ServerText } from "./ServerText";

export function Loading() {
  return (
    <div className="skeleton" role="status">
      <span className="unseen">Loading</span>
      <i />
      <i />
      <i />
    </div>
  );
}

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data once there is any: a failed refresh leaves the last good view in place. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  const missing = query.error instanceof ApiError && query.error.status === 404;
  const retry = (
    <button type="button" onClick={() => query.refetch()}>
      Try again
    </button>
  );
  return (
    <div role="alert">
      <Empty title={missing ? "Not found" : "This could not be loaded"} actions={!missing && retry}>
        <ServerText text={query.error.message} />
      </Empty>
    </div>
  );
}
