import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { Action } from "../../ui/Action";
import { Badge } from "../../ui/Badge";
import { Copyable } from "../../ui/Copy";
import { Field } from "../../ui/Field";
import { type Entries, Form } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { PagedTable } from "../../ui/PagedTable";
import { Panel } from "../../ui/Panel";
import { When } from "../../ui/When";

type Token = Schemas["Token"];

function createToken(entries: Entries) {
  const compare_only = entries("role") === "compare";
  const role = (compare_only ? "submit" : entries("role")) as Token["role"];
  return reply(
    api.POST("/tokens", {
      body: { name: entries("name") ?? "", role, compare_only, project: entries("project") },
    }),
  );
}

function Revoke({ token }: { token: Token }) {
  if (token.revoked_at) return <Badge>revoked</Badge>;
  const send = () =>
    reply(api.DELETE("/tokens/{token_id}", { params: { path: { token_id: token.id } } }));
  return (
    <Action
      className="quiet"
      ask={`Revoke ${token.name}? Whatever uses it stops working at once.`}
      send={send}
    >
      Revoke
    </Action>
  );
}

export function Tokens() {
  const tokens = usePages(["tokens"], (cursor) =>
    reply(api.GET("/tokens", { params: { query: { cursor } } })),
  );
  const receipt = ({ name, token }: Schemas["NewToken"]) => (
    <div className="stack tight">
      <Notice tone="good">The token for {name} is shown only this once:</Notice>
      <Copyable text={token} />
    </div>
  );
  return (
    <div className="with-aside">
      <div className="stack">
        <PagedTable
          title="Tokens"
          query={tokens}
          empty="There is only the first admin token. Give each person, worker and CI system one of its own."
          columns={[
            { title: "Name", className: "name", cell: (token) => token.name },
            {
              title: "Role",
              cell: (token) => (token.compare_only ? "submit, compare only" : token.role),
            },
            {
              title: "Project",
              className: "name wide-only",
              cell: (token) => token.project ?? "all",
            },
            {
              title: "Created",
              className: "wide-only",
              cell: (token) => <When time={token.created_at} />,
            },
            {
              title: "Last used",
              className: "wide-only",
              cell: (token) => (token.last_used_at ? <When time={token.last_used_at} /> : "never"),
            },
            { title: "Actions", className: "number", cell: (token) => <Revoke token={token} /> },
          ]}
        />
      </div>
      <Panel title="Create a token">
        <Form action="Create token" send={createToken} receipt={receipt}>
          <Field label="Name" hint="Who or what will hold it.">
            <input name="name" required />
          </Field>
          <Field label="Role" hint="Whoever may submit can run code on the workers.">
            <select name="role">
              <option value="read">Read</option>
              <option value="compare">Submit, to compare only</option>
              <option value="submit">Submit and triage</option>
              <option value="worker">Worker</option>
              <option value="admin">Admin</option>
            </select>
          </Field>
          <Field label="Only this project">
            <input name="project" placeholder="All" />
          </Field>
        </Form>
      </Panel>
    </div>
  );
}
