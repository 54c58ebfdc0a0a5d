import { Link, useLocation } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { useCatalogue } from "../../api/jobs";
import { useMay } from "../../api/session";
import { usePages } from "../../api/usePages";
import { Action } from "../../ui/Action";
import { Allowed } from "../../ui/Allowed";
import { Badge } from "../../ui/Badge";
import { Field } from "../../ui/Field";
import { type Entries, Form, listed } from "../../ui/Form";
import { Listing } from "../../ui/Listing";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { When } from "../../ui/When";

type Schedule = Schemas["Schedule"];

function NewSchedule() {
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

function ScheduleActions({ schedule }: { schedule: Schedule }) {
  const [, navigate] = useLocation();
  const params = { path: { schedule_id: schedule.id } };
  const runNow = async () =>
    navigate(`/jobs/${(await reply(api.POST("/schedules/{schedule_id}/run", { params }))).id}`);
  return (
    useMay("submit") && (
      <>
        <Action className="quiet" send={runNow}>
          Run now
        </Action>
        <Action
          className="quiet"
          send={() =>
            reply(
              api.PATCH("/schedules/{schedule_id}", {
                params,
                body: { enabled: !schedule.enabled },
              }),
            )
          }
        >
          {schedule.enabled ? "Pause" : "Resume"}
        </Action>
        <Action
          className="quiet"
          ask={`Delete the schedule ${schedule.name}?`}
          send={() => reply(api.DELETE("/schedules/{schedule_id}", { params }))}
        >
          Delete
        </Action>
      </>
    )
  );
}

function LastJob({ schedule: { last_job_id, last_fired_at, error } }: { schedule: Schedule }) {
  if (!last_fired_at) return "never";
  const when = <When time={last_fired_at} />;
  return (
    <>
      {last_job_id ? <Link href={`/jobs/${last_job_id}`}>{when}</Link> : when}{" "}
      {error && (
        <span className="bad" title={error}>
          failed: {error}
        </span>
      )}
    </>
  );
}

export function Schedules() {
  const schedules = usePages(["schedules"], (cursor) =>
    reply(api.GET("/schedules", { params: { query: { cursor } } })),
  );
  return (
    <div className="with-aside">
      <div className="stack">
        <Listing
          title="Schedules"
          query={schedules}
          empty="No schedules. A nightly run catches a driver upgrade, which comes with no commit."
          columns={[
            { title: "Name", className: "name", cell: (schedule) => schedule.name },
            {
              title: "Runs",
              className: "name wide-only",
              cell: (schedule) =>
                `${schedule.target} on ${schedule.testbeds.join(", ") || "each testbed"}`,
            },
            {
              title: "When",
              className: "wide-only",
              cell: (schedule) => (
                <>
                  <code>{schedule.cron}</code>{" "}
                  <span className="muted small">{schedule.timezone}</span>
                </>
              ),
            },
            {
              title: "Next",
              cell: ({ enabled, next_firing_at }) =>
                enabled && next_firing_at ? <When time={next_firing_at} /> : <Badge>paused</Badge>,
            },
            {
              title: "Last",
              className: "name wide-only",
              cell: (schedule) => <LastJob schedule={schedule} />,
            },
            {
              title: "Actions",
              className: "number",
              cell: (schedule) => <ScheduleActions schedule={schedule} />,
            },
          ]}
        />
      </div>
      <Panel title="Add a schedule">
        <Allowed to="add a schedule">
          <NewSchedule />
        </Allowed>
      </Panel>
    </div>
  );
}
