import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../../api/client";
import { describeParams } from "../../format/params";

type Series = Schemas["Series"];

const MAX_OFFERED = 100;

/**
 * Other kernels on this case, and this kernel on other testbeds and cases. With `words`, any series
 * of the same unit that has them. `isCut` when there are more than those given.
 */
export function useRelatedSeries(series: Series, words: string, project?: string) {
  const like = { metric: series.metric, project, limit: MAX_OFFERED };
  const operation = series.operation ?? undefined;
  const searches = words.trim()
    ? [{ q: words }]
    : [
        { operation, q: describeParams(series.params).slice(0, 500) },
        { operation, kernel: series.kernel },
      ];
  const { data = [] } = useQuery({
    queryKey: ["series", series.id, "related", like, searches],
    queryFn: () =>
      Promise.all(
        searches.map((query) =>
          reply(api.GET("/series", { params: { query: { ...like, ...query } } })),
        ),
      ),
    refetchInterval: false,
    placeholderData: keepPreviousData,
  });
  const byId = new Map(data.flatMap((page) => page.items).map((each) => [each.id, each]));
  return {
    related: [...byId.values()].filter(({ id, unit }) => unit === series.unit && id !== series.id),
    isCut: data.some(({ next }) => next),
  };
}
