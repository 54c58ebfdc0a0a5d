import type uPlot from "uplot";

/** A shorter drag is a tap that slipped. */
const MIN_DRAG_PX = 16;

/** Lets a finger drag out a range, as uPlot lets a mouse. Up and down still scroll the page. */
export function selectByTouch(chart: uPlot): void {
  const { over } = chart;
  let start: number | undefined;
  const place = ({ clientX }: PointerEvent) =>
    Math.min(Math.max(clientX - over.getBoundingClientRect().left, 0), over.clientWidth);
  const select = (from: number, to: number, isFinal: boolean) =>
    chart.setSelect(
      { left: Math.min(from, to), width: Math.abs(to - from), top: 0, height: over.clientHeight },
      isFinal,
    );
  const end = (event: PointerEvent) => {
    if (start === undefined) return;
    const isDrag = event.type === "pointerup" && Math.abs(place(event) - start) >= MIN_DRAG_PX;
    select(start, isDrag ? place(event) : start, isDrag);
    start = undefined;
  };
  over.addEventListener("pointerdown", (event) => {
    start = event.pointerType === "touch" && event.isPrimary ? place(event) : undefined;
  });
  over.addEventListener("pointermove", (event) => {
    if (start !== undefined) select(start, place(event), false);
  });
  over.addEventListener("pointerup", end);
  over.addEventListener("pointercancel", end);
}
