import { useEffect, useState } from "react";

async function copy(text: Promise<string>): Promise<void> {
  if (navigator.clipboard) {
    // Safari allows the write only during the click, so it gets the promise of the text.
    const blob = text.then((plain) => new Blob([plain], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  const plain = await text;
  // A lab server on plain HTTP is no secure context, and has no clipboard API.
  const area = document.body.appendChild(document.createElement("textarea"));
  area.value = plain;
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (!copied) throw new Error("The browser refused to copy.");
}

export function CopyButton({
  text,
  label = "Copy",
  className,
}: {
  /** The text, or how to fetch it. */
  text: string | (() => Promise<string>);
  label?: string;
  className?: string;
}) {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(""), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const onClick = () =>
    copy(typeof text === "string" ? Promise.resolve(text) : text()).then(
      () => setOutcome("Copied"),
      () => setOutcome("Not copied"),
    );
  return (
    <button type="button" className={className} aria-live="polite" onClick={onClick}>
      {outcome || label}
    </button>
  );
}

/** Text that is meant to be pasted elsewhere. */
export function Copyable({ text }: { text: string }) {
  return (
    <div className="command">
      <pre tabIndex={0}>{text}</pre>
      <CopyButton text={text} className="quiet" />
    </div>
  );
}
