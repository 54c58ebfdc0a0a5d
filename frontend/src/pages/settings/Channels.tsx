import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { percent } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { Badge, StateBadge } from "../../ui/Badge";
import { PagedTable } from "../../ui/PagedTable";
import { useSearch } from "../../ui/useSearch";
import { EditChannel, NewChannel } from "./ChannelForms";
import { Deliveries } from "./Deliveries";

type Channel = Schemas["Channel"];

function filters({ projects, testbeds, least_effect }: Channel): string {
  return (
    [...projects, ...testbeds, ...(least_effect ? [`from ${percent(least_effect)}`] : [])].join(
      ", ",
    ) || "everything"
  );
}

function ChannelActions({ channel }: { channel: Channel }) {
  const params = { path: { channel_id: channel.id } };
  return (
    <>
      <Action
        className="quiet"
        send={() => reply(api.POST("/channels/{channel_id}/test", { params }))}
      >
        Send a test
      </Action>
      <Link className="button quiet" href={`/settings/channels?edit=${channel.id}`}>
        Edit
      </Link>
      <Action
        className="quiet"
        send={() =>
          reply(
            api.PATCH("/channels/{channel_id}", { params, body: { enabled: !channel.enabled } }),
          )
        }
      >
        {channel.enabled ? "Pause" : "Resume"}
      </Action>
      <Action
        className="quiet"
        ask={`Delete the channel ${channel.name}?`}
        send={() => reply(api.DELETE("/channels/{channel_id}", { params }))}
      >
        Delete
      </Action>
    </>
  );
}

export function Channels() {
  const channels = usePages(["channels"], (cursor) =>
    reply(api.GET("/channels", { params: { query: { cursor } } })),
  );
  const search = useSearch();
  const edited = channels.data?.find(({ id }) => String(id) === search.get("edit"));
  return (
    <div className="with-aside">
      <div className="stack">
        <PagedTable
          title="Channels"
          query={channels}
          empty="Alerts go nowhere yet. Add a channel to hear of regressions, silent workers and failed schedules."
          columns={[
            {
              title: "Name",
              className: "name",
              cell: (channel) => (
                <>
                  {channel.name} {!channel.enabled && <Badge>paused</Badge>}{" "}
                  {channel.digest && <Badge>digest</Badge>}
                </>
              ),
            },
            {
              title: "Goes to",
              className: "name wide-only",
              cell: (channel) => <code>{channel.target}</code>,
            },
            { title: "Sends", className: "name wide-only", cell: filters },
            {
              title: "Last delivery",
              className: "wide-only",
              cell: ({ last_delivery: last }) =>
                last ? <StateBadge state={last.state} /> : <span className="muted">none</span>,
            },
            {
              title: "Actions",
              className: "number actions",
              cell: (channel) => <ChannelActions channel={channel} />,
            },
          ]}
        />
        <Deliveries channels={channels.data ?? []} />
      </div>
      {edited ? (
        <EditChannel key={edited.id} channel={edited} onDone={() => search.set({ edit: null })} />
      ) : (
        <NewChannel />
      )}
    </div>
  );
}
