import type { ReactNode } from "react";
import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams } from "../../format/params";
import { KernelCell } from "../../ui/Kernel";

type Entry = Schemas["ListedKernel"];

interface Props {
  list: Schemas["KernelList"];
  figure: (entry: Entry) => ReactNode;
  /** The figure is of the one series that the line leads to. */
  oneSeries?: boolean;
  limit?: number;
}

function about(entry: Entry, oneSeries?: boolean): string {
  const where = dotted(briefParams(entry.params), entry.testbed);
  const part = entry.count === entry.total ? "all" : `${entry.count} of`;
  return dotted(
    entry.operation,
    entry.count > 1 && !oneSeries ? `${part} its ${entry.total} series` : where,
  );
}

export function KernelLines({ list, figure, oneSeries, limit }: Props) {
  return (
    <ul className="ruled">
      {list.top.slice(0, limit).map((entry) => (
        <li key={entry.series_id} className="entry">
          <div>
            <KernelCell
              name={entry.kernel}
              href={`/series/${entry.series_id}`}
              about={about(entry, oneSeries)}
            />
          </div>
          <div>{figure(entry)}</div>
        </li>
      ))}
    </ul>
  );
}
