import { BASE } from "../../api/base";
import { api, reply, type Schemas } from "../../api/client";
import { Copyable } from "../../ui/Copy";
import { Field } from "../../ui/Field";
import { type Entries, Form, lines, listed } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { TestbedsField } from "./TestbedsField";

function follow(entries: Entries) {
  const body = {
    url: entries("url") ?? "",
    branch: entries("branch"),
    project: entries("project"),
    commits: entries("commits") as Schemas["Repository"]["commits"],
    paths: listed(entries("paths")),
    testbeds: lines(entries("testbeds")),
    manifest: entries("manifest"),
  };
  return reply(api.POST("/repositories", { body }));
}

function receipt({ id, hook_secret }: Schemas["NewRepository"]) {
  return (
    <div className="stack tight">
      <Notice tone="good">
        To add a push hook, use this URL and secret. The secret is shown only this once:
      </Notice>
      <Copyable text={`${location.origin}${BASE}/api/v1/repositories/${id}/hook`} />
      <Copyable text={hook_secret} />
    </div>
  );
}

export function NewRepository() {
  return (
    <Form action="Follow" send={follow} receipt={receipt}>
      <Field label="Git URL" hint="Its commits will run on your workers.">
        <input name="url" required placeholder="git@github.com:team/solver.git" />
      </Field>
      <div className="fields">
        <Field label="Branch">
          <input name="branch" placeholder="The default" />
        </Field>
        <Field label="Project">
          <input name="project" placeholder="default" />
        </Field>
      </div>
      <Field label="Measure">
        <select name="commits">
          <option value="newest">The newest commit</option>
          <option value="every">Every commit</option>
        </select>
      </Field>
      <Field label="Paths that matter" hint="Files, folders or globs, separated by commas.">
        <input name="paths" placeholder="All" />
      </Field>
      <TestbedsField />
      <Field label="Manifest" hint="Only if the repository has no kernelwatch.toml of its own.">
        <textarea name="manifest" rows={4} className="mono" />
      </Field>
    </Form>
  );
}
