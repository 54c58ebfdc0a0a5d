import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { Field } from "../../ui/Field";
import { type Entries, Form, focus, lines } from "../../ui/Form";
import { useSearch } from "../../ui/useSearch";
import { useJobRequest } from "../jobs/useJob";
import { TestbedsField } from "./TestbedsField";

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

function Follow({ checked }: { checked: boolean }) {
  return (
    <label className="check">
      <input type="checkbox" name="follow" defaultChecked={checked} />
      Follow later submissions of this manifest
    </label>
  );
}

/** A pasted kernel has no later version, only others of its name, so it is repeated as it is. */
function RepeatedJob({ id }: { id: number }) {
  const request = useJobRequest(id).data;
  return (
    <>
      <p>
        It repeats <Link href={`/jobs/${id}`}>job {id}</Link>.
      </p>
      {request?.manifest && <Follow checked={Boolean(request.commit)} />}
    </>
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
    const repeated = { job_id: jobId, follow: Boolean(entries("follow")) };
    const body = { ...timingOf(entries), ...(jobId ? repeated : { job }) };
    return reply(api.POST("/schedules", { body }));
  };
  return (
    <Form action="Add schedule" send={add}>
      <Timing />
      {jobId ? (
        <RepeatedJob id={jobId} />
      ) : (
        <>
          <Suite />
          <TestbedsField />
          <Field label="Project">
            <input name="project" placeholder="default" />
          </Field>
        </>
      )}
    </Form>
  );
}

export function EditSchedule({ schedule, onDone }: { schedule: Schedule; onDone: () => void }) {
  const hasManifest = schedule.target === "manifest";
  const save = (entries: Entries) =>
    reply(
      api.PATCH("/schedules/{schedule_id}", {
        params: { path: { schedule_id: schedule.id } },
        body: {
          ...timingOf(entries),
          suite: entries("suite"),
          follow: hasManifest ? Boolean(entries("follow")) : undefined,
          testbeds: lines(entries("testbeds")),
        },
      }),
    ).then(onDone);
  return (
    <Form action="Save schedule" send={save} onCancel={onDone}>
      <Timing schedule={schedule} />
      {schedule.suite && <Suite name={schedule.suite} />}
      {hasManifest && <Follow checked={schedule.follow} />}
      <TestbedsField selectors={schedule.testbeds} />
    </Form>
  );
}
