import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { counted, quantity } from "../../format/quantity";
import { Select } from "../../ui/Choices";
import { Readouts } from "../../ui/Facts";
import { useSearch, withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";

type Summary = Schemas["Summary"];

const TONES = { better: "good", steady: "good", mixed: "warn", worse: "bad", unknown: "warn" };

function Caveat({ summary }: { summary: Summary }) {
  const { fitted, newest_at, compared, series, project } = summary;
  if (!newest_at)
    return (
      <p>
        This project has no results on its main branch. See{" "}
        <Link href={withQuery("/series", { project })}>those of other branches</Link>, or{" "}
        <Link href="/settings/projects">choose its main branch</Link>.
      </p>
    );
  const isPartial = compared > 0 && compared < series / 2;
  return (
    (fitted || compared === 0 || isPartial) && (
      <p className="muted">
        {isPartial &&
          `Only ${compared.toLocaleString("en-US")} of ${counted(series, "series", "series")} could be compared. `}
        The newest result is from <When time={newest_at} />
        {fitted && ", and this is the nearest period with results at both ends"}.
      </p>
    )
  );
}

export function Headline({ summary, children }: { summary: Summary; children: ReactNode }) {
  const search = useSearch();
  const { against_baseline: against, attention, compared, programs } = summary;
  const tone = TONES[summary.standing];
  return (
    <section className={`verdict ${tone}`}>
      <div>
        <h2 className={tone}>{summary.headline}</h2>
        {attention.length > 0 && (
          <p className="look-at">
            <strong>Look at:</strong> {attention.join(", ")}.
          </p>
        )}
        <Caveat summary={summary} />
        {children && <p className="small">{children}</p>}
        {programs.length > 0 && (
          <div className="row">
            <Select
              aria-label="Weights"
              className="broad"
              value={search.get("program")}
              choices={[
                ["", "Every series weighs the same"],
                ...programs.map((name) => [name, `Weigh by the share of ${name}`] as const),
              ]}
              onChange={(program) => search.set({ program })}
            />
          </div>
        )}
      </div>
      <Readouts
        facts={[
          [
            "Slower",
            compared > 0 && counted(summary.slowed.kernels, "kernel"),
            `${summary.slower.toLocaleString("en-US")} of ${counted(compared, "series", "series")}`,
          ],
          [
            "Faster",
            compared > 0 && counted(summary.sped_up.kernels, "kernel"),
            `${summary.faster.toLocaleString("en-US")} of ${counted(compared, "series", "series")}`,
          ],
          [
            "Speed against the baseline",
            against && quantity(against.vs_baseline, "ratio"),
            against &&
              `${against.ahead.toLocaleString("en-US")} ahead, ${against.behind.toLocaleString("en-US")} behind`,
          ],
        ]}
      />
    </section>
  );
}
