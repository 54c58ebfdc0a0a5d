import { useQuery } from "@tanstack/react-query";
import type { Schemas } from "../../api/client";
import { resultQuery } from "../../api/series";
import { quantity } from "../../format/quantity";
import { Differences } from "../../ui/Differences";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";

export function SideBySide({ baseId, head }: { baseId: number; head: Schemas["ResultDetail"] }) {
  return (
    <Loaded query={useQuery(resultQuery(baseId))}>
      {(base) => (
        <Panel title="Side by side" flush>
          <Differences
            label="Side by side"
            rows={[
              {
                name: head.metric ?? "value",
                before: quantity(base.value, base.unit),
                after: quantity(head.value, head.unit),
              },
            ]}
          />
        </Panel>
      )}
    </Loaded>
  );
}
