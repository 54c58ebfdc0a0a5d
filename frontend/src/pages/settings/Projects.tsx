import { api, reply, type Schemas } from "../../api/client";
import { useProjects } from "../../api/projects";
import { Empty } from "../../ui/Empty";
import { Field } from "../../ui/Field";
import { type Entries, Form, listed } from "../../ui/Form";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Panel } from "../../ui/Panel";

function parseTags(text = ""): Record<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const line of text.split("\n").filter((each) => each.trim())) {
    const [, tag, patterns] = /^\s*([^:]+?)\s*:(.*)/.exec(line) ?? [];
    if (!tag || listed(patterns).length === 0)
      throw new Error(`Tags: “${line}” is not of the form tag: kernel, kernel.`);
    tags.set(tag, [...(tags.get(tag) ?? []), ...listed(patterns)]);
  }
  return Object.fromEntries(tags);
}

function Project({
  project: { name, main_branch, commit_url, tags },
}: {
  project: Schemas["Project"];
}) {
  const save = async (entries: Entries) =>
    reply(
      api.PATCH("/projects/{name}", {
        params: { path: { name } },
        body: {
          // Only a change is a choice. Otherwise runs may still tell of a renamed branch.
          ...((entries("main_branch") ?? null) !== main_branch && {
            main_branch: entries("main_branch") ?? null,
          }),
          tags: parseTags(entries("tags")),
          commit_url: entries("commit_url") ?? null,
        },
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
          <input name="main_branch" defaultValue={main_branch ?? ""} placeholder="main or master" />
        </Field>
        <Field label="Commit URL" hint="With it, commits link to your git host.">
          <input
            name="commit_url"
            type="url"
            defaultValue={commit_url ?? ""}
            placeholder="https://git.example.com/team/repo/commit/{sha}"
          />
        </Field>
        <Field
          label="Tags"
          hint="One on each line, to group the summary by. * stands for any text."
        >
          <textarea
            name="tags"
            rows={3}
            spellCheck={false}
            placeholder="attention: flash*, softmax/*"
            defaultValue={Object.entries(tags ?? {})
              .map(([tag, patterns]) => `${tag}: ${patterns.join(", ")}`)
              .join("\n")}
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
