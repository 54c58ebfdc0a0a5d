import { moment } from "../format/dates";
import { quantity } from "../format/quantity";
import { marked } from "../format/share";
import { LineName } from "../ui/Kernel";
import { type Settings, slotName } from "./historyOptions";
import type { Scene } from "./paintHistory";
import { isFailure } from "./timeline";

interface Props {
  scene: Scene;
  settings: Settings;
  slot: number;
  left: number;
  width: number;
}

const TIP_WIDTH = 250;
const OFFSET = 14;

export function HistoryTip({ scene, settings, slot, left, width }: Props) {
  const hovered = scene.slots[slot];
  if (!hovered) return null;
  const side = left > width / 2 ? left - TIP_WIDTH - OFFSET : left + OFFSET;
  return (
    <div className="tip wide-only" style={{ left: side, width: TIP_WIDTH }}>
      <div>
        <code>{slotName(hovered)}</code>
        <span className="muted">{moment(hovered.first.measuredAt)}</span>
      </div>
      {hovered.first.subject && <span className="clip">{hovered.first.subject}</span>}
      {settings.lines.map(({ index, label, style }) => {
        const point = hovered.points[index];
        return (
          point && (
            <div key={index}>
              <LineName label={label} style={style} />
              <strong className="nowrap">
                {isFailure(point)
                  ? point.status
                  : marked(quantity(point.value, settings.unit), point.caveat)}
                {point.excluded && " (excluded)"}
              </strong>
            </div>
          )
        );
      })}
      {scene.annotations
        .filter((annotation) => annotation.slot === slot)
        .map(({ description }) => (
          <span key={description} className="muted wrap">
            {description}
          </span>
        ))}
    </div>
  );
}
