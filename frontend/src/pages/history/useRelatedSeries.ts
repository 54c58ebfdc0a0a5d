import { useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../../api/client";
import { describeParams } from "../../format/params";

type Series = Schemas["Series"];

const MAX_OFFERED = 200;

/** Other kernels on this case, and this kernel on other testbeds and cases. */
export function useRelatedSeries(series: Series): Series[] {
  const like = {
    operation: series.operation ?? undefined,
    metric: series.metric,
    limit: MAX_OFFERED,
  };
  const find = (query: { q?: string; kernel?: string }) =>
    reply(api.GET("/series", { params: { query: { ...like, ...query } } }));
  const { data = [] } = useQuery({
    queryKey: ["series", series.id, "related", like, series.kernel, series.params],
    queryFn: () =>
      Promise.all([
        find({ q: describeParams(series.params).slice(0, 500) }),
        find({ kernel: series.kernel }),
      ]),
    refetchInterval: false,
  });
  const byId = new Map(data.flatMap((page) => page.items).map((each) => [each.id, each]));
  return [...byId.values()].filter(
    ({ id, unit }) => unit === series.unit && id !== series.id && id !== series.baseline_id,
  );
}
