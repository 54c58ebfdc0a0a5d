import { Link } from "wouter";
import { api, reply, type Schemas } from "../../api/client";
import { usePages } from "../../api/pages";
import { useMay } from "../../api/session";
import { moment } from "../../format/dates";
import { counted, MISSING, percent } from "../../format/quantity";
import { Action } from "../../ui/Action";
import { Badge } from "../../ui/Badge";
import { PagedTable } from "../../ui/PagedTable";
import { Panel } from "../../ui/Panel";
import { RequireRole } from "../../ui/RequireRole";
import { useSearch } from "../../ui/useSearch";
import { PATTERNS, RuleForm } from "./RuleForm";

function scope(rule: Schemas["Rule"]): string {
  return (
    PATTERNS.filter(([name]) => rule[name] !== "*")
      .map(([name]) => `${name} ${rule[name]}`)
      .join(", ") || "every series"
  );
}

export function Rules() {
  const rules = usePages(["rules"], (cursor) =>
    reply(api.GET("/rules", { params: { query: { cursor } } })),
  );
  const search = useSearch();
  const edited = rules.data?.find(({ id }) => String(id) === search.get("edit"));
  const mayEdit = useMay("submit");
  const remove = (id: number) =>
    reply(api.DELETE("/rules/{rule_id}", { params: { path: { rule_id: id } } }));
  return (
    <div className="with-aside">
      <div className="stack">
        <PagedTable
          title="Rules"
          query={rules}
          empty="No rules. A rule ignores small changes in the series that it matches, or mutes them for a time."
          columns={[
            { title: "Applies to", className: "prose", cell: scope },
            {
              title: "Matches",
              className: "number",
              cell: ({ series_count }) =>
                series_count ? (
                  counted(series_count, "series", "series")
                ) : (
                  <Badge tone="warn">no series</Badge>
                ),
            },
            {
              title: "Least effect",
              className: "number",
              cell: (rule) => percent(rule.least_effect),
            },
            {
              title: "Muted until",
              cell: (rule) => (rule.muted_until ? moment(rule.muted_until) : MISSING),
            },
            { title: "Note", className: "prose wide-only", cell: (rule) => rule.note },
            {
              title: "Actions",
              className: "number",
              cell: (rule) =>
                mayEdit && (
                  <>
                    <Link className="button quiet" href={`/settings/rules?edit=${rule.id}`}>
                      Edit
                    </Link>
                    <Action
                      className="quiet"
                      ask={`Delete the rule for ${scope(rule)}?`}
                      send={() => remove(rule.id)}
                    >
                      Delete
                    </Action>
                  </>
                ),
            },
          ]}
        />
      </div>
      <Panel title={edited ? "Edit the rule" : "Add a rule"} note="* stands for any text.">
        <RequireRole to="add a rule">
          <RuleForm
            key={edited?.id}
            rule={edited}
            onDone={edited && (() => search.set({ edit: null }))}
          />
        </RequireRole>
      </Panel>
    </div>
  );
}
