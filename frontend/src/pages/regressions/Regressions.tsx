import { useEffect, useState } from "react";
import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { counted } from "../../format/quantity";
import { Segments } from "../../ui/Choices";
import { Empty } from "../../ui/Empty";
import { Check } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { More } from "../../ui/More";
import { Page } from "../../ui/Page";
import { Panel } from "../../ui/Panel";
import { useSearch } from "../../ui/useSearch";
import { ProjectFilter, TestbedFilter, useScope } from "../ScopeFilters";
import { RegressionLine } from "./RegressionLine";
import { SilentSeries } from "./SilentSeries";
import { Triage } from "./Triage";

type Regression = Schemas["Regression"];

const VIEWS = new Map<string, Regression["state"][]>([
  ["", ["open"]],
  ["acknowledged", ["acknowledged"]],
  ["closed", ["expected", "noise", "fixed"]],
]);

/** `j` and `k` move among the rows, and `x` selects the one that has focus. */
function useRowKeys() {
  useEffect(() => {
    const onKey = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      const isTyping =
        target instanceof Element && target.matches("select, input:not([type=checkbox])");
      if (isTyping || ctrlKey || metaKey || altKey) return;
      const rows = [...document.querySelectorAll(".regression")];
      const at = rows.findIndex((row) => row.contains(document.activeElement));
      if (key === "j" || key === "k")
        rows[at + (key === "j" ? 1 : -1)]?.querySelector("a")?.focus();
      if (key === "x") rows[at]?.querySelector("input")?.click();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

function Selectable({ regressions }: { regressions: Regression[] }) {
  const [ids, setIds] = useState<number[]>([]);
  const chosen = regressions.filter(({ id }) => ids.includes(id));
  useRowKeys();
  return (
    <>
      <div className="row bulk">
        <Check
          checked={chosen.length === regressions.length}
          onChange={(all) => setIds(all ? regressions.map(({ id }) => id) : [])}
        >
          {chosen.length ? `${counted(chosen.length, "regression")} selected` : "Select all"}
        </Check>
        {chosen.length > 0 ? (
          <Triage regressions={chosen} onDone={() => setIds([])} />
        ) : (
          <span className="muted small push wide-only">
            <kbd>j</kbd> <kbd>k</kbd> move, <kbd>x</kbd> selects, <kbd>Enter</kbd> opens
          </span>
        )}
      </div>
      <ul className="ruled">
        {regressions.map((regression) => (
          <RegressionLine key={regression.id} regression={regression}>
            <input
              type="checkbox"
              aria-label={`Select: ${regression.title}`}
              checked={ids.includes(regression.id)}
              onChange={({ target }) =>
                setIds(
                  target.checked
                    ? [...ids, regression.id]
                    : ids.filter((id) => id !== regression.id),
                )
              }
            />
          </RegressionLine>
        ))}
      </ul>
    </>
  );
}

export function Regressions() {
  const search = useSearch();
  const view = search.get("state");
  const { project, testbed } = useScope();
  const query = { project, testbed, state: VIEWS.get(view), limit: 50, max_changes: 1 };
  const regressions = usePages(["regressions", query], (cursor) =>
    reply(api.GET("/regressions", { params: { query: { ...query, cursor } } })),
  );
  const showAll = (
    <button type="button" onClick={() => search.set({ state: "all" })}>
      Show all
    </button>
  );
  return (
    <Page title="Regressions">
      <div className="row">
        <Segments
          label="State"
          value={view}
          onChange={(state) => search.set({ state })}
          choices={[
            ["", "Open"],
            ["acknowledged", "Acknowledged"],
            ["closed", "Closed"],
            ["all", "All"],
          ]}
        />
        <ProjectFilter />
        <TestbedFilter />
      </div>
      <Panel flush>
        <Loaded query={regressions}>
          {(items) =>
            items.length > 0 ? (
              <Selectable regressions={items} />
            ) : (
              <Empty
                title={view === "all" ? "No regressions" : `No ${view || "open"} regressions`}
                actions={view !== "all" && showAll}
              >
                A regression opens when a series on the main branch gets worse by more than its own
                noise.
              </Empty>
            )
          }
        </Loaded>
      </Panel>
      <More query={regressions} />
      {!view && <SilentSeries />}
    </Page>
  );
}
