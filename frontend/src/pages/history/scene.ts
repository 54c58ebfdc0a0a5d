import type { Schemas } from "../../api/client";
import type { Annotation, Scene } from "../../charts/paintHistory";
import {
  alignHistories,
  levelsBetween,
  type Order,
  type Point,
  trendedValue,
} from "../../charts/timeline";
import { spelledOut } from "../../format/names";
import { quantity, signedPercent } from "../../format/quantity";

type History = Schemas["History"];

/** Something that happened at a point of a history. */
export interface HistoryEvent extends Omit<Annotation, "slot"> {
  resultId: number;
  regressionId?: number | null;
  noteId?: number;
}

/** A source change comes with most commits, so it gets a tick and no letter. */
export const MARKERS = { source: "", environment: "E", note: "N", remeasured: "R" };

function isoTime(unix_s = 0): string {
  return new Date(unix_s * 1000).toISOString();
}

function pointsOf(history: History): Point[] {
  const excluded = new Set(history.excluded.map(({ index }) => index));
  const dirty = new Set(history.dirty);
  return history.result_ids.map((resultId, index) => ({
    resultId,
    runId: history.run_ids[index] ?? 0,
    time: isoTime(history.times[index]),
    measuredAt: isoTime(history.started_at?.[index] ?? history.times[index]),
    sha: history.commits[index] ?? null,
    subject: history.subjects?.[index] ?? null,
    status: history.statuses[index] ?? "unchecked",
    value:
      history.share_caveats?.[index] === "implausible" ? null : (history.values[index] ?? null),
    caveat: history.share_caveats?.[index],
    excluded: excluded.has(index),
    dirty: dirty.has(index),
  }));
}

function stepOf(change: Schemas["Change"]): HistoryEvent {
  const { series, effect, before, after } = change;
  const levels = `${quantity(before, series.unit)} to ${quantity(after, series.unit)}`;
  const kind = change.worse ? "worse" : series.direction ? "better" : "change";
  const word =
    series.unit === "s"
      ? { worse: "Slower", better: "Faster", change: "Changed" }
      : { worse: "Worse", better: "Better", change: "Changed" };
  return {
    resultId: change.after_result_id,
    regressionId: change.regression_id,
    kind,
    label: effect === null ? "fails" : signedPercent(effect),
    description:
      effect === null
        ? `The kernel ${change.failure}`
        : `${word[kind]}: ${levels} (${signedPercent(effect)})`,
  };
}

function inWords({ name, before, after }: Schemas["Difference"]): string {
  const [what, unit] = spelledOut(name);
  return `${what} ${before ?? "none"} to ${after == null ? "none" : after + unit}`;
}

/** Later ones in the list outrank earlier ones where several fall on one point. */
export function eventsOf(history: History, changes?: Schemas["SeriesChanges"]): HistoryEvent[] {
  const marker = (
    resultId: number | null | undefined,
    label: string,
    description: string,
  ): HistoryEvent => ({ resultId: resultId ?? 0, kind: "marker", label, description });
  return [
    ...history.source_changes.map((index) =>
      marker(history.result_ids[index], MARKERS.source, "The source changed"),
    ),
    ...(changes?.confirmations ?? [])
      .filter(({ outcome }) => outcome === "noise" || outcome === "waiting")
      .map(({ result_id, outcome }) =>
        marker(
          result_id,
          MARKERS.remeasured,
          outcome === "noise"
            ? "Measured again: it was noise"
            : "Looks slow, and is being measured again",
        ),
      ),
    ...history.environment_changes.map(({ index, differences }) =>
      marker(
        history.result_ids[index],
        MARKERS.environment,
        `Environment: ${differences.map(inWords).join(", ")}`,
      ),
    ),
    ...history.notes.map((note) => ({
      ...marker(note.result_id, MARKERS.note, `${note.text} (${note.author})`),
      noteId: note.id,
    })),
    ...(changes?.changes ?? []).filter(({ state }) => state !== "withdrawn").map(stepOf),
  ];
}

/** What people have said of a history's points. */
export function remarksOf({ notes, excluded, result_ids }: History): HistoryEvent[] {
  const kind = "marker" as const;
  return [
    ...excluded.map(({ index, reason }) => ({
      kind,
      resultId: result_ids[index] ?? 0,
      label: "",
      description: `Excluded: ${reason}`,
    })),
    ...notes.map(({ result_id, text, author }) => ({
      kind,
      resultId: result_id ?? 0,
      label: MARKERS.note,
      description: `${text} (${author})`,
    })),
  ];
}

/** The first history is the chart's subject. The others are drawn beside it. */
export function sceneOf(
  histories: (History | undefined)[],
  changes: Schemas["SeriesChanges"] | undefined,
  order: Order,
): Scene {
  const [subject, ...others] = histories;
  const slots = alignHistories(
    histories.map((history) => (history ? pointsOf(history) : [])),
    order,
  );
  const slotOf = new Map(
    slots.flatMap(({ points }, slot) =>
      points.flatMap((point) => [[point?.resultId, slot] as const]),
    ),
  );
  // A step's size is of the series' own value, and would mislead on another measure.
  const sized = (event: HistoryEvent) =>
    event.kind === "marker" || subject?.measure === "value"
      ? event
      : { ...event, label: event.kind };
  const events = [
    ...others.flatMap((other) => (other ? remarksOf(other).filter(({ label }) => label) : [])),
    ...(subject ? eventsOf(subject, changes) : []),
  ];
  const annotations = events.flatMap((event) => {
    const slot = slotOf.get(event.resultId);
    return slot === undefined ? [] : { ...sized(event), slot };
  });
  const steps = annotations.filter(({ kind }) => kind !== "marker").map(({ slot }) => slot);
  const levels = levelsBetween(
    slots.map(({ points }) => trendedValue(points[0])),
    steps,
  );
  return { slots, levels, annotations: annotations.toReversed() };
}
