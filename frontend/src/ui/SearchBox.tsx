import { useEffect, useRef } from "react";

const TYPING_PAUSE_MS = 150;

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** Reports what is typed after a pause. The `/` key comes here. */
export function SearchBox({ label, value, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef<number>(undefined);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      clearTimeout(pause.current);
    };
  }, []);
  // Back and Forward change the value from outside.
  useEffect(() => {
    if (input.current && pause.current === undefined) input.current.value = value;
  }, [value]);
  const onInput = (text: string) => {
    clearTimeout(pause.current);
    pause.current = window.setTimeout(() => {
      pause.current = undefined;
      onChange(text);
    }, TYPING_PAUSE_MS);
  };
  return (
    <input
      ref={input}
      type="search"
      className="grow"
      maxLength={500}
      aria-label={label}
      placeholder={label}
      defaultValue={value}
      onChange={(event) => onInput(event.target.value)}
    />
  );
}
