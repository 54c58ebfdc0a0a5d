import { counted } from "../format/quantity";
import { useSearch } from "./useSearch";

interface Props {
  noun: string;
  total: number;
  /** Where the next page starts. Null on the last. */
  next: number | null;
}

/** The place in a list that the server gives a page at a time. It is `offset` in the URL. */
export function useOffset(): number {
  return Math.max(0, Math.floor(Number(useSearch().get("offset"))) || 0);
}

export function Pager({ noun, total, next }: Props) {
  const search = useSearch();
  const offset = useOffset();
  if (offset === 0 && next === null) return null;
  const go = (to: number | null) => {
    search.set({ offset: to || null });
    scrollTo(0, 0);
  };
  return (
    <nav className="row pager" aria-label={`Pages of ${noun}s`}>
      <button type="button" disabled={offset === 0} onClick={() => go(0)}>
        First
      </button>
      <span className="muted">
        {Math.min(offset + 1, total)} to {next ?? total} of {counted(total, noun)}
      </span>
      <button type="button" data-repeats disabled={next === null} onClick={() => go(next)}>
        Next
      </button>
    </nav>
  );
}
