import type { ComponentProps } from "react";

/** A value, or a value and its label. */
type Choice<Value extends string = string> = Value | readonly [Value, string];

interface Props<Value extends string> {
  value: string;
  choices: readonly Choice<Value>[];
  onChange: (value: Value) => void;
}

function labelled<Value extends string>(choice: Choice<Value>): readonly [Value, string] {
  return typeof choice === "string" ? [choice, choice] : choice;
}

export function Select<Value extends string>({
  value,
  choices,
  onChange,
  ...rest
}: Props<Value> & Omit<ComponentProps<"select">, "onChange">) {
  const options = choices.map(labelled);
  // A link may name a value that is no longer offered. It is in force, so it has to show.
  const unlisted = !options.some(([option]) => option === value);
  return (
    <select {...rest} value={value} onChange={(event) => onChange(event.target.value as Value)}>
      {unlisted && <option>{value}</option>}
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Segments<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: Props<Value> & { label: string }) {
  return (
    <fieldset className="segments" aria-label={label}>
      {choices.map(labelled).map(([option, text]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
