import { api, reply, type Schemas } from "../../api/client";
import { typedPercent } from "../../format/quantity";
import { Copyable } from "../../ui/Copy";
import { Field } from "../../ui/Field";
import { type Entries, Form, focus, listed } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";

type Channel = Schemas["Channel"];

const URL_HINT =
  "Paste the URL from Slack, Discord or Teams, or give one for Apprise, as mailto://. Any other https:// URL gets signed JSON. It is not shown again.";

function Fields({ channel }: { channel?: Channel }) {
  return (
    <>
      <Field label="Name">
        <input name="name" required defaultValue={channel?.name} ref={channel && focus} />
      </Field>
      <Field label="URL" hint={channel ? "Leave it empty to keep the one that it has." : URL_HINT}>
        <input name="url" required={!channel} autoComplete="off" spellCheck={false} />
      </Field>
      <Field label="Only these projects">
        <input name="projects" placeholder="All" defaultValue={channel?.projects.join(", ")} />
      </Field>
      <Field label="Only these testbeds" hint="Separated by commas; * stands for any text.">
        <input name="testbeds" placeholder="All" defaultValue={channel?.testbeds.join(", ")} />
      </Field>
      <Field label="Least effect (%)" hint="Smaller regressions are not sent here.">
        <input
          name="percent"
          type="number"
          min="0"
          step="any"
          placeholder="Any size"
          max="100000"
          defaultValue={typedPercent(channel?.least_effect)}
        />
      </Field>
      <label className="check">
        <input name="digest" type="checkbox" defaultChecked={channel?.digest} />A digest each Monday
      </label>
    </>
  );
}

function settingsOf(entries: Entries) {
  return {
    name: entries("name") ?? "",
    projects: listed(entries("projects")),
    testbeds: listed(entries("testbeds")),
    digest: Boolean(entries("digest")),
    least_effect: Number(entries("percent") ?? 0) / 100,
  };
}

export function NewChannel() {
  const add = (entries: Entries) =>
    reply(api.POST("/channels", { body: { ...settingsOf(entries), url: entries("url") ?? "" } }));
  const receipt = ({ name, signing_secret }: Schemas["NewChannel"]) => (
    <div className="stack tight">
      <Notice tone="good">
        Added <strong>{name}</strong>.
        {signing_secret && " Its signing secret is shown only this once:"}
      </Notice>
      {signing_secret && <Copyable text={signing_secret} />}
    </div>
  );
  return (
    <Panel title="Add a channel">
      <Form action="Add channel" send={add} receipt={receipt}>
        <Fields />
      </Form>
    </Panel>
  );
}

export function EditChannel({ channel, onDone }: { channel: Channel; onDone: () => void }) {
  const save = (entries: Entries) =>
    reply(
      api.PATCH("/channels/{channel_id}", {
        params: { path: { channel_id: channel.id } },
        body: { ...settingsOf(entries), url: entries("url") },
      }),
    ).then(onDone);
  return (
    <Panel title="Edit the channel">
      <Form action="Save channel" send={save} onCancel={onDone}>
        <Fields channel={channel} />
      </Form>
    </Panel>
  );
}
