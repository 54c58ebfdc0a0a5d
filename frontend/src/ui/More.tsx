interface Props {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}

export function More({ query }: Props) {
  return (
    query.hasNextPage && (
      <button
        type="button"
        className="more"
        disabled={query.isFetchingNextPage}
        onClick={() => query.fetchNextPage()}
      >
        Show more
      </button>
    )
  );
}
