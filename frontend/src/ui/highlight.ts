import Prism from "prismjs";
import "prismjs/components/prism-c";
import "prismjs/components/prism-cpp";
import "prismjs/components/prism-python";
import "prismjs/components/prism-toml";

export interface Piece {
  text: string;
  kind: string;
}

/** Past this, colouring a file would stall the page. */
const MAX_CHARACTERS = 200_000;

Prism.manual = true;
Prism.languages.cuda = Prism.languages.extend("cpp", {});
Prism.languages.insertBefore("cuda", "keyword", {
  qualifier: {
    pattern: /\b__(?:global|device|host|shared|constant|restrict|forceinline|launch_bounds)__\b/,
    alias: "keyword",
  },
  builtin: /\b(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)\b/,
});

function* pieces(stream: Prism.TokenStream, kind: string): Generator<Piece> {
  if (typeof stream === "string") yield { text: stream, kind };
  else if (Array.isArray(stream)) for (const part of stream) yield* pieces(part, kind);
  else yield* pieces(stream.content, [stream.type, stream.alias ?? []].flat().join(" "));
}

/** Lines of pieces of text. No markup is ever made from the source. */
export function highlight(text: string, path: string): Piece[][] {
  const grammar =
    Prism.languages[path.endsWith(".py") ? "python" : path.endsWith(".toml") ? "toml" : "cuda"];
  const source = text.replaceAll("\r\n", "\n").replace(/\n$/, "");
  const stream =
    grammar && source.length <= MAX_CHARACTERS ? Prism.tokenize(source, grammar) : source;
  const lines: Piece[][] = [[]];
  for (const piece of pieces(stream, "")) {
    piece.text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ text: part, kind: piece.kind });
    });
  }
  return lines;
}
