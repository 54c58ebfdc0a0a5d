/** One word for a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function curlLine(url: string, body: unknown): string {
  return [
    `curl ${shellWord(url)}`,
    // On the server's own machine the variable is rarely set, and the command knows the token.
    `-H "Authorization: Bearer \${KERNELWATCH_TOKEN:-$(kernelwatch token show)}"`,
    "-H 'Content-Type: application/json'",
    `-d ${shellWord(JSON.stringify(body))}`,
  ].join(" \\\n  ");
}
