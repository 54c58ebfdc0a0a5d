import type { ReactNode } from "react";
import { api, reply, type Schemas } from "../../api/client";
import { startJob } from "../../api/jobs";
import { useMay } from "../../api/session";
import { Action } from "../../ui/Action";

interface Props {
  result: Schemas["ResultDetail"];
  diagnose?: boolean;
  children: ReactNode;
}

/** A new job for this one result, from the same sources, on the same testbed. */
export function MeasureAgain({ result, diagnose = false, children }: Props) {
  const { run } = result;
  const { operation, kernel, params } = result.measured_as ?? result;
  const { job_id } = run;
  if (
    !useMay(run.purpose === "track" ? "submit" : "compare") ||
    job_id === null ||
    operation === null
  )
    return null;
  const send = async () => {
    const { against, ...head } = await reply(
      api.GET("/jobs/{job_id}/request", { params: { path: { job_id } } }),
    );
    await startJob({
      ...head,
      ...(result.variant === "base" && against),
      only: [{ operation, kernel, params }],
      testbeds: [run.testbed],
      placement: "any",
      purpose: run.purpose === "track" ? "track" : "compare",
      diagnose,
    });
  };
  return <Action send={send}>{children}</Action>;
}
