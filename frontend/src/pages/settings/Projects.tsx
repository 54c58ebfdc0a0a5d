import { api, reply, type Schemas } from "../../api/client";
import { useProjects } from "../../api/projects";
import { Empty } from "../../ui/Empty";
import { Field } from "../../ui/Field";
import { type Entries, Form } from "../../ui/Form";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";

function Project({ project: { name, main_branch, commit_url } }: { project: Schemas["Project"] }) {
  const save = (entries: Entries) =>
    reply(
      api.PATCH("/projects/{name}", {
        params: { path: { name } },
        body: { main_branch: entries("main_branch"), commit_url: entries("commit_url") ?? null },
      }),
    );
  return (
    <Panel title={name}>
      <Form
        action="Save"
        send={save}
        receipt={() => <Notice tone="good">Saved.</Notice>}
        keepsEntries
      >
        <Field label="Main branch" hint="Alerts follow it. Other branches are for comparing.">
          <input name="main_branch" defaultValue={main_branch ?? ""} placeholder="main" />
        </Field>
        <Field label="Commit URL" hint="With it, commits link to your git host.">
          <input
            name="commit_url"
            type="url"
            defaultValue={commit_url ?? ""}
            placeholder="https://git.example.com/team/repo/commit/{sha}"
          />
        </Field>
      </Form>
    </Panel>
  );
}

export function Projects() {
  return (
    <Loaded query={useProjects()}>
      {(projects) =>
        projects.length === 0 ? (
          <Empty title="No projects yet">
            One appears with the first job or run that names it.
          </Empty>
        ) : (
          <div className="columns">
            {projects.map((project) => (
              <Project key={project.name} project={project} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}
