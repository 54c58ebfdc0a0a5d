import { counted } from "../format/quantity";
import { CAVEATS, type Caveat, shareText } from "../format/share";
import { Notice } from "./Notice";

export function ShareOfLimit({ share, caveat }: { share?: number | null; caveat?: Caveat }) {
  return (
    <span
      className={caveat === "implausible" ? "implausible" : undefined}
      title={caveat ? CAVEATS[caveat] : undefined}
    >
      {shareText(share, caveat)}
    </span>
  );
}

/** Under a chart, for the points whose share is implausible. */
export function NotDrawn({ count }: { count: number }) {
  if (count === 0) return null;
  return (
    <Notice tone="warn">
      {counted(count, "point")} not drawn, {CAVEATS.implausible}.
    </Notice>
  );
}
