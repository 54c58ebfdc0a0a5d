import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { counted, quantity } from "../../format/quantity";
import { Select } from "../../ui/Choices";
import { Readouts } from "../../ui/Facts";
import { useSearch, withQuery } from "../../ui/useSearch";
import { When } from "../../ui/When";

type Summary = Schemas["Summary"];

const TONES = { better: "good", steady: "good", mixed: "warn", worse: "bad", unknown: "warn" };

function Caveat({ summary: { fitted, newest_at, compared, project } }: { summary: Summary }) {
  if (!newest_at)
    return (
      <p>
        This project has no results on its main branch. See{" "}
        <Link href={withQuery("/series", { project })}>those of other branches</Link>, or{" "}
        <Link href="/settings/projects">choose its main branch</Link>.
      </p>
    );
  return (
    (fitted || compared === 0) && (
      <p className="muted">
        {fitted && "The period has nothing to compare, so this is the nearest one that has. "}
        The newest result is from <When time={newest_at} />.
      </p>
    )
  );
}

export function Headline({ summary }: { summary: Summary }) {
  const search = useSearch();
  const { against_baseline: against, attention, compared, programs } = summary;
  const tone = TONES[summary.standing];
  return (
    <section className={`verdict ${tone === "good" && attention.length ? "warn" : tone}`}>
      <div>
        <h2 className={tone}>{summary.headline}</h2>
        {attention.length > 0 && (
          <p>
            <strong>Look at:</strong> {attention.join(", ")}.
          </p>
        )}
        <Caveat summary={summary} />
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
