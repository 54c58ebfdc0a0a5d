import type { ReactNode } from "react";
import type { Line } from "../../charts/historyOptions";
import { BAND_SIGMAS, type Scene } from "../../charts/paintHistory";
import { isFailure } from "../../charts/timeline";
import { LineName } from "../../ui/Kernel";
import { MARKERS } from "./scene";

/** Explains the marks that this chart has. `apart` is the line on a strip of its own. */
export function Legend({ scene, lines, apart }: { scene: Scene; lines: Line[]; apart?: Line }) {
  const shown = scene.slots.flatMap(({ points }) =>
    lines.flatMap(({ index }) => points[index] ?? []),
  );
  const has = (letter: string) => scene.annotations.some(({ label }) => label === letter);
  const marks: [sign: ReactNode, meaning: string, shown: boolean][] = [
    [<i key="band" className="band" />, `noise, ±${BAND_SIGMAS}σ`, scene.levels.length > 0],
    ["│", "detected change", scene.annotations.some(({ kind }) => kind !== "marker")],
    ["×", "failed", shown.some(isFailure)],
    ["○", "excluded", shown.some((point) => point.excluded)],
    ["□", "dirty tree", shown.some((point) => point.dirty)],
    ["◇", "pinned", scene.pinned !== undefined],
    [<i key="tick" className="tick" />, "new source", has(MARKERS.source)],
    [MARKERS.environment, "new environment", has(MARKERS.environment)],
    [MARKERS.note, "note", has(MARKERS.note)],
    [MARKERS.remeasured, "measured again", has(MARKERS.remeasured)],
  ];
  return (
    <ul className="legend" aria-label="Legend">
      {lines.map((line) => (
        <li key={line.index}>
          <LineName label={line.label} style={line.style} />
          {line === apart && "on its own scale"}
        </li>
      ))}
      {marks.map(
        ([sign, meaning, isThere]) =>
          isThere && (
            <li key={meaning}>
              <strong>{sign}</strong> {meaning}
            </li>
          ),
      )}
      <li className="push">Drag to zoom, click to pin</li>
    </ul>
  );
}
