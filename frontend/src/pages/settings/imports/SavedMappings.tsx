import { api, reply, type Schemas } from "../../../api/client";
import { usePages } from "../../../api/pages";
import { Action } from "../../../ui/Action";
import { PagedTable } from "../../../ui/PagedTable";
import { When } from "../../../ui/When";

type Saved = Schemas["SavedMapping"];

function described({ mapping }: Saved): string {
  return mapping.columns
    .map(({ heading, role, unit }) => `${heading}: ${role}${unit ? ` in ${unit}` : ""}`)
    .join(", ");
}

function forget({ id }: Saved) {
  return reply(
    api.DELETE("/import-mappings/{mapping_id}", { params: { path: { mapping_id: id } } }),
  );
}

export function SavedMappings() {
  const mappings = usePages(["import-mappings"], (cursor) =>
    reply(api.GET("/import-mappings", { params: { query: { cursor } } })),
  );
  if (!mappings.data?.length) return null;
  return (
    <PagedTable
      title="Saved mappings"
      query={mappings}
      empty={null}
      columns={[
        { title: "Project", className: "name", cell: (each) => each.project },
        { title: "Columns", className: "prose", cell: described },
        { title: "Saved", className: "wide-only", cell: (each) => <When time={each.saved_at} /> },
        {
          title: "Actions",
          className: "number",
          cell: (each) => (
            <Action
              className="quiet"
              ask="Forget this mapping? What was imported with it stays."
              send={() => forget(each)}
            >
              Forget
            </Action>
          ),
        },
      ]}
    />
  );
}
