import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { openJob } from "../../api/jobs";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { Action } from "../../ui/Action";
import { Badge } from "../../ui/Badge";
import { PagedTable } from "../../ui/PagedTable";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";
import { useSearch } from "../../ui/useSearch";
import { When } from "../../ui/When";
import { EditSchedule, NewSchedule } from "./ScheduleForm";

type Schedule = Schemas["Schedule"];

function ScheduleActions({ schedule }: { schedule: Schedule }) {
  const params = { path: { schedule_id: schedule.id } };
  const runNow = () => openJob(api.POST("/schedules/{schedule_id}/run", { params }));
  return (
    useMay("submit") && (
      <>
        <Action className="quiet" send={runNow}>
          Run now{" "}
        </Action>
        <Link className="button quiet" href={`/settings/schedules?edit=${schedule.id}`}>
          Edit
        </Link>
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
  const search = useSearch();
  const edited = schedules.data?.find(({ id }) => String(id) === search.get("edit"));
  return (
    <div className="with-aside">
      <div className="stack">
        <PagedTable
          title="Schedules"
          query={schedules}
          empty="No schedules. A nightly run catches a driver upgrade, which comes with no commit."
          columns={[
            { title: "Name", className: "name", cell: (schedule) => schedule.name },
            {
              title: "Job",
              className: "name wide-only",
              cell: (schedule) =>
                `${schedule.target}${schedule.target === "manifest" && schedule.follow ? ", as last submitted," : ""} on ${schedule.testbeds.join(" or ") || "each testbed"}`,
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
              className: "prose",
              cell: (schedule) => <LastJob schedule={schedule} />,
            },
            {
              title: "Actions",
              className: "number actions",
              cell: (schedule) => <ScheduleActions schedule={schedule} />,
            },
          ]}
        />
      </div>
      <Panel title={edited ? "Edit the schedule" : "Add a schedule"}>
        <RequireRole to="add a schedule">
          {edited ? (
            <EditSchedule
              key={edited.id}
              schedule={edited}
              onDone={() => search.set({ edit: null })}
            />
          ) : (
            <NewSchedule />
          )}
        </RequireRole>
      </Panel>
    </div>
  );
}
