import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/usePages";
import { percent } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { Badge, StateBadge } from "../../ui/Badge";
import { Copyable } from "../../ui/Copy";
import { Field } from "../../ui/Field";
import { type Entries, Form, listed } from "../../ui/Form";
import { Listing } from "../../ui/Listing";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";
import { When } from "../../ui/When";

type Channel = Schemas["Channel"];

const LOG_REFRESH_MS = 5000;

function addChannel(entries: Entries) {
  const body = {
    name: entries("name") ?? "",
    url: entries("url") ?? "",
    projects: listed(entries("projects")),
    testbeds: listed(entries("testbeds")),
    least_effect: Number(entries("percent") ?? 0) / 100,
  };
  return reply(api.POST("/channels", { body }));
}

function NewChannel() {
  const receipt = ({ name, signing_secret }: Schemas["NewChannel"]) => (
    <div className="stack tight">
      <Notice tone="good">
        Added {name}.{signing_secret && " Its signing secret is shown only this once:"}
      </Notice>
      {signing_secret && <Copyable text={signing_secret} />}
    </div>
  );
  return (
    <Panel title="Add a channel">
      <Form action="Add channel" send={addChannel} receipt={receipt}>
        <Field label="Name">
          <input name="name" required />
        </Field>
        <Field
          label="URL"
          hint="https:// is a signed JSON webhook. slack://, discord://, mailto:// and the rest go through Apprise. It is not shown again."
        >
          <input name="url" required autoComplete="off" spellCheck={false} />
        </Field>
        <Field label="Only these projects">
          <input name="projects" placeholder="All" />
        </Field>
        <Field label="Only these testbeds" hint="Separated by commas; * stands for any text.">
          <input name="testbeds" placeholder="All" />
        </Field>
        <Field label="Only changes of at least (%)">
          <input name="percent" type="number" min="0" step="any" placeholder="Any size" />
        </Field>
      </Form>
    </Panel>
  );
}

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
      {delivery.state === "failed" && (
        <Action className="quiet" send={retry}>
          Retry
        </Action>
      )}
    </>
  );
}

export function Channels() {
  const channels = usePages(["channels"], (cursor) =>
    reply(api.GET("/channels", { params: { query: { cursor } } })),
  );
  const deliveries = usePages(
    ["deliveries"],
    (cursor) => reply(api.GET("/deliveries", { params: { query: { cursor, limit: 25 } } })),
    { refetchInterval: LOG_REFRESH_MS },
  );
  return (
    <div className="with-aside">
      <div className="stack">
        <Listing
          title="Channels"
          query={channels}
          empty="Alerts go nowhere yet. Add a channel to hear of regressions, silent workers and failed schedules."
          columns={[
            {
              title: "Name",
              className: "name",
              cell: (channel) => (
                <>
                  {channel.name} {!channel.enabled && <Badge>paused</Badge>}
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
              className: "number",
              cell: (channel) => <ChannelActions channel={channel} />,
            },
          ]}
        />
        <Listing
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
              cell: (delivery) => channels.data?.find(({ id }) => id === delivery.channel_id)?.name,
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
      </div>
      <NewChannel />
    </div>
  );
}
