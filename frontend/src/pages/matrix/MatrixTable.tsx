import { Fragment } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../api/client";
import { dotted } from "../../format/names";
import { briefParams, describeParams, sharedParams, withoutParams } from "../../format/params";
import { quantity } from "../../format/quantity";
import { Kernel } from "../../ui/Kernel";
import { Panel } from "../../ui/Panel";
import { type Colouring, shadeOf } from "./shades";

/** The share of the full colour at which text still holds 4.5:1. */
const MAX_TINT = 42;

function background(lean: number): string | undefined {
  const colour = lean < 0 ? "var(--bad)" : "var(--good)";
  return lean
    ? `color-mix(in srgb, ${colour} ${Math.abs(lean) * MAX_TINT}%, var(--sunken))`
    : undefined;
}

/** It may wrap between `m=n=k=` and its value, so that twenty sizes fit a screen. */
function CaseName({ name }: { name: string }) {
  return name.split(/(?<==\w+=)(?=\d)/).map((part, at) => (
    <Fragment key={at}>
      {part}
      <wbr />
    </Fragment>
  ));
}

export function MatrixTable({ table, by }: { table: Schemas["MatrixTable"]; by: Colouring }) {
  const shared = sharedParams(table.cases);
  const cases = table.cases.map((params) => briefParams(withoutParams(params, shared)));
  const title = table.operation ?? "No operation";
  const note = dotted(
    table.testbed,
    describeParams(shared),
    table.metric !== "time" && table.metric,
  );
  return (
    <Panel title={title} note={note} flush>
      <section className="scroll" aria-label={`${title}, ${note}, ${table.method}`} tabIndex={0}>
        <table className="matrix">
          <thead>
            <tr>
              <th scope="col">Kernel</th>
              {cases.map((name, at) => (
                <th key={at} scope="col">
                  {name ? <CaseName name={name} /> : <span className="unseen">Its one case</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(({ kernel, builtin, cells }) => (
              <tr key={kernel + builtin}>
                <th scope="row">
                  <Kernel name={kernel} />
                </th>
                {cells.map((cell, at) => {
                  if (!cell) return <td key={at} />;
                  const { text, lean, doubt } = shadeOf(cell, by);
                  return (
                    <td key={at}>
                      <Link
                        href={`/series/${cell.series_id}`}
                        title={dotted(kernel, cases[at], quantity(cell.value, table.unit), doubt)}
                        className={doubt && "doubtful"}
                        style={{ background: background(lean) }}
                      >
                        {text}
                      </Link>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Panel>
  );
}
