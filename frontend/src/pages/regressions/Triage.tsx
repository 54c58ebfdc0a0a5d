import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, reply, type Schemas } from "../../api/client";
import { Refusal } from "../../ui/Notice";
import { RequireRole } from "../../ui/RequireRole";

type State = Schemas["Regression"]["state"];

const VERDICTS: [state: State, label: string, meaning: string][] = [
  ["acknowledged", "Acknowledge", "It is real, and someone is on it"],
  ["expected", "Expected", "It is the price of a change that stays"],
  ["noise", "Noise", "Nothing really changed"],
  ["fixed", "Fixed", "It has been mended"],
];

interface Props {
  regressions: Schemas["Regression"][];
  onDone?: () => void;
}

export function Triage({ regressions, onDone }: Props) {
  const [note, setNote] = useState("");
  const triage = useMutation({
    mutationFn: (state?: State) =>
      reply(
        api.POST("/regressions/triage", {
          body: { ids: regressions.map(({ id }) => id), state, note },
        }),
      ),
    onSuccess: () => {
      setNote("");
      onDone?.();
    },
  });
  // A button that would change nothing keeps its place, or a double click would hit its neighbour.
  const isIn = (state: State) => regressions.every((regression) => regression.state === state);
  return (
    <RequireRole to="triage">
      <fieldset className="row grow" aria-label="Triage" disabled={triage.isPending}>
        <input
          className="grow"
          aria-label="Note"
          placeholder="Note (optional)"
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        {note.trim() && (
          <button type="button" onClick={() => triage.mutate(undefined)}>
            Save note
          </button>
        )}
        {!isIn("open") && (
          <button type="button" onClick={() => triage.mutate("open")}>
            Reopen
          </button>
        )}
        <div className="row">
          {VERDICTS.map(([state, label, meaning]) => (
            <button
              key={state}
              type="button"
              title={meaning}
              disabled={isIn(state)}
              onClick={() => triage.mutate(state)}
            >
              {label}
            </button>
          ))}
        </div>
      </fieldset>
      <Refusal error={triage.error} />
    </RequireRole>
  );
}
