import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { Field } from "../../ui/Field";
import { type Entries, Form, focus, lines } from "../../ui/Form";
import { useSearch } from "../../ui/useSearch";

type Schedule = Schemas["Schedule"];

function timingOf(entries: Entries) {
  return {
    name: entries("name") ?? "",
    cron: entries("cron") ?? "",
    timezone: entries("timezone"),
  };
}

function Timing({ schedule }: { schedule?: Schedule }) {
  const zone = schedule?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <>
      <Field label="Name">
        <input name="name" required defaultValue={schedule?.name} ref={schedule && focus} />
      </Field>
      <div className="fields">
        <Field label="Cron line">
          <input
            name="cron"
            required
            defaultValue={schedule?.cron ?? "0 3 * * *"}
            className="mono"
          />
        </Field>
        <Field label="Time zone">
          <input name="timezone" defaultValue={zone} />
        </Field>
      </div>
    </>
  );
}

function Suite({ name }: { name?: string }) {
  const suites = useCatalogue().data?.suites;
  return (
    suites && (
      <Field label="Suite" hint="For a manifest, open a job that ran it and choose Schedule.">
        <select name="suite" defaultValue={name}>
          {suites.map((suite) => (
            <option key={suite.name}>{suite.name}</option>
          ))}
        </select>
      </Field>
    )
  );
}

function Testbeds({ selectors }: { selectors?: string[] }) {
  return (
    <Field
      label="Testbeds"
      hint="One on each line: a name, or labels that must all hold, as backend=cuda,host=vm."
    >
      <textarea
        name="testbeds"
        rows={2}
        spellCheck={false}
        placeholder="Each that can run it"
        defaultValue={selectors?.join("\n")}
      />
    </Field>
  );
}

export function NewSchedule() {
  const jobId = Number(useSearch().get("job"));
  const add = (entries: Entries) => {
    const job = {
      suite: entries("suite"),
      testbeds: lines(entries("testbeds")),
      project: entries("project"),
    };
    const body = { ...timingOf(entries), ...(jobId ? { job_id: jobId } : { job }) };
    return reply(api.POST("/schedules", { body }));
  };
  return (
    <Form action="Add schedule" send={add}>
      <Timing />
      {jobId ? (
        <p>
          It repeats <Link href={`/jobs/${jobId}`}>job {jobId}</Link>. A manifest from a commit
          follows the main branch. A pasted one stays as it is.
        </p>
      ) : (
        <>
          <Suite />
          <Testbeds />
          <Field label="Project">
            <input name="project" placeholder="default" />
          </Field>
        </>
      )}
    </Form>
  );
}

export function EditSchedule({ schedule, onDone }: { schedule: Schedule; onDone: () => void }) {
  const save = (entries: Entries) =>
    reply(
      api.PATCH("/schedules/{schedule_id}", {
        params: { path: { schedule_id: schedule.id } },
        body: {
          ...timingOf(entries),
          suite: entries("suite"),
          testbeds: lines(entries("testbeds")),
        },
      }),
    ).then(onDone);
  return (
    <Form action="Save schedule" send={save} onCancel={onDone}>
      <Timing schedule={schedule} />
      {schedule.suite && <Suite name={schedule.suite} />}
      <Testbeds selectors={schedule.testbeds} />
    </Form>
  );
}
