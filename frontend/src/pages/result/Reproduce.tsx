import type { Schemas } from "../../api/client";
import { describeParams } from "../../format/params";
import { shellWord } from "../../format/shell";
import { Copyable } from "../../ui/Copy";
import { Panel } from "../../ui/Panel";

type Result = Schemas["ResultDetail"];

function commandFor(result: Result): string {
  const { builtin, run } = result;
  const { operation, kernel, params } = result.measured_as ?? result;
  const shape = describeParams(params, ",");
  const target = builtin && operation ? operation : "kernelwatch.toml";
  const isProgram = result.method === "program" || result.method === "cupti";
  const words = [
    "kernelwatch",
    "run",
    target,
    "--kernel",
    isProgram && operation ? operation : kernel,
    ...(shape ? ["--shape", shape] : []),
  ];
  if (!isProgram && (result.metric === "energy" || result.metric === "memory"))
    words.push("--metric", result.metric);
  const hasGpu = "driver" in run.environment || "jetpack" in run.environment;
  if (isProgram ? !hasGpu : !run.method.startsWith("cuda")) words.push("--cpu");
  const checkout =
    !builtin && run.commit ? `git switch --detach ${shellWord(run.commit.sha)}\n` : "";
  return checkout + words.map(shellWord).join(" ");
}

/** Only what Kernelwatch measured itself has a command. */
export function Reproduce({ result }: { result: Result }) {
  if (result.run.job_id === null && result.timing === null) return null;
  // `run -- COMMAND` has no manifest, and the command is not kept.
  if (result.run.job_id === null && result.method) return null;
  const dirty = result.run.commit?.dirty ? " The tree had changes that the commit lacks." : "";
  return (
    <Panel title="Reproduce" note={!result.builtin && `In the manifest's folder.${dirty}`}>
      <Copyable text={commandFor(result)} />
    </Panel>
  );
}
