import { Link } from "wouter";
import { api, reply } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { Field } from "../../ui/Field";
import { type Entries, Form, listed } from "../../ui/Form";
import { useSearch } from "../../ui/useSearch";

export function NewSchedule() {
  const suites = useCatalogue().data?.suites ?? [];
  const jobId = Number(useSearch().get("job"));
  const add = (entries: Entries) => {
    const what = jobId
      ? { job_id: jobId }
      : {
          job: {
            suite: entries("suite"),
            testbeds: listed(entries("testbeds")),
            project: entries("project"),
          },
        };
    return reply(
      api.POST("/schedules", {
        body: {
          name: entries("name") ?? "",
          cron: entries("cron") ?? "",
          timezone: entries("timezone"),
          ...what,
        },
      }),
    );
  };
  return (
    <Form action="Add schedule" send={add}>
      <Field label="Name">
        <input name="name" required />
      </Field>
      <div className="fields">
        <Field label="Cron line">
          <input name="cron" required defaultValue="0 3 * * *" className="mono" />
        </Field>
        <Field label="Time zone">
          <input name="timezone" defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone} />
        </Field>
      </div>
      {jobId ? (
        <p>
          It repeats <Link href={`/jobs/${jobId}`}>job {jobId}</Link>. A manifest follows its latest
          submission from the main branch.
        </p>
      ) : (
        <>
          <Field label="Suite" hint="For a manifest, open a job that ran it and choose Schedule.">
            <select name="suite">
              {suites.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </Field>
          <Field label="Testbeds" hint="Names or labels, separated by commas.">
            <input name="testbeds" placeholder="Each that can run it" />
          </Field>
          <Field label="Project">
            <input name="project" placeholder="default" />
          </Field>
        </>
      )}
    </Form>
  );
}
