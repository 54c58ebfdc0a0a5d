import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { api, reply } from "../../api/client";
import { Loaded } from "../../ui/Loaded";
import { More } from "../../ui/More";
import { SeriesGrid } from "./SeriesGrid";

const TILES_AT_A_TIME = 96;

export function useSeriesPages(filter: Record<string, string | undefined>, builtin: boolean) {
  const query = { ...filter, builtin, limit: TILES_AT_A_TIME };
  return useInfiniteQuery({
    queryKey: ["series", query],
    queryFn: ({ pageParam: cursor, signal }) =>
      reply(api.GET("/series", { params: { query: { ...query, cursor } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => ({
      total: pages[0]?.total ?? 0,
      items: pages.flatMap((page) => page.items),
    }),
    placeholderData: keepPreviousData,
  });
}

export function SeriesSection({
  title,
  pages,
}: {
  title: string;
  pages: ReturnType<typeof useSeriesPages>;
}) {
  return (
    <Loaded query={pages}>
      {({ items, total }) =>
        total > 0 && (
          <section className="stack">
            <h2 className="divider">{title}</h2>
            <SeriesGrid series={items} />
            <More query={pages} />
          </section>
        )
      }
    </Loaded>
  );
}
