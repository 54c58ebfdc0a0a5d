import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { Action } from "../../ui/Action";
import { StateBadge } from "../../ui/Badge";
import { PagedTable } from "../../ui/PagedTable";
import { When } from "../../ui/When";

const LOG_REFRESH_MS = 5000;

function Outcome({ delivery }: { delivery: Schemas["Delivery"] }) {
  const retry = () =>
    reply(
      api.POST("/deliveries/{delivery_id}/retry", {
        params: { path: { delivery_id: delivery.id } },
      }),
    );
  return (
    <>
      <StateBadge state={delivery.state} /> {delivery.error}{" "}
      {delivery.next_attempt_at && (
        <span className="muted">
          next try <When time={delivery.next_attempt_at} />
        </span>
      )}
      {delivery.state !== "delivered" && (
        <Action className="quiet" send={retry}>
          {delivery.state === "failed" ? "Retry" : "Try now"}
        </Action>
      )}
    </>
  );
}

export function Deliveries({ channels }: { channels: Schemas["Channel"][] }) {
  const deliveries = usePages(
    ["deliveries"],
    (cursor) => reply(api.GET("/deliveries", { params: { query: { cursor, limit: 25 } } })),
    { refetchInterval: LOG_REFRESH_MS },
  );
  return (
    <PagedTable
      title="Delivery log"
      query={deliveries}
      empty="Nothing has been sent."
      columns={[
        {
          title: "When",
          className: "wide-only",
          cell: (delivery) => <When time={delivery.created_at} />,
        },
        {
          title: "Channel",
          className: "name wide-only",
          cell: (delivery) => channels.find(({ id }) => id === delivery.channel_id)?.name,
        },
        { title: "Alert", className: "prose", cell: (delivery) => delivery.title },
        {
          title: "Outcome",
          className: "prose",
          cell: (delivery) => <Outcome delivery={delivery} />,
        },
        {
          title: "Attempts",
          className: "number wide-only",
          cell: (delivery) => delivery.attempts,
        },
      ]}
    />
  );
}
