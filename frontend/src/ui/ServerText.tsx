/** The server's words, in which backticks set off a name or a command. All of it stays text. */
export function ServerText({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}
