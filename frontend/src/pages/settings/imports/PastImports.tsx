import { api, reply, type Schemas } from "../../../api/client";
import { usePages } from "../../../api/pages";
import { counted } from "../../../format/quantity";
import { Action } from "../../../ui/Action";
import { Badge } from "../../../ui/Badge";
import { PagedTable } from "../../../ui/PagedTable";
import { When } from "../../../ui/When";

type Past = Schemas["Import"];

export function PastImports({ onUndone }: { onUndone: (id: number) => void }) {
  const imports = usePages(["imports"], (cursor) =>
    reply(api.GET("/imports", { params: { query: { cursor, limit: 20 } } })),
  );
  const undo = async ({ id }: Past) => {
    await reply(api.DELETE("/imports/{import_id}", { params: { path: { import_id: id } } }));
    onUndone(id);
  };
  return (
    <PagedTable
      title="Imports"
      query={imports}
      empty="Each import is listed here, and can be undone."
      columns={[
        { title: "Import", className: "number", cell: (each) => each.id },
        { title: "File", className: "name", cell: (each) => each.filename },
        { title: "Format", className: "name wide-only", cell: (each) => each.format },
        {
          title: "Project",
          className: "name wide-only",
          cell: (each) => each.project ?? "several",
        },
        { title: "Testbed", className: "name wide-only", cell: (each) => each.testbeds.join(", ") },
        { title: "By", className: "name wide-only", cell: (each) => each.author },
        { title: "When", className: "wide-only", cell: (each) => <When time={each.created_at} /> },
        {
          title: "Runs added",
          className: "number",
          cell: (each) => (
            <>
              {!each.finished && <Badge tone="warn">unfinished</Badge>} {each.run_count}
            </>
          ),
        },
        {
          title: "Actions",
          className: "number",
          cell: (each) => (
            <Action
              className="quiet"
              ask={`Undo the import of ${each.filename}? This deletes ${counted(each.run_count, "run")}.`}
              send={() => undo(each)}
            >
              Undo
            </Action>
          ),
        },
      ]}
    />
  );
}
