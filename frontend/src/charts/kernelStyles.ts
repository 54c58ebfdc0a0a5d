/** How a kernel is drawn. It depends on the name alone, so it is the same on every page. */
export interface KernelStyle {
  colour: string;
  /** An SVG path of about nine pixels around the origin, which tells kernels apart with no colour. */
  shape: string;
  dash?: number[];
}

const CIRCLE = "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
const SQUARE = "M-3.6-3.6h7.2v7.2h-7.2z";
const TRIANGLE = "M0-4.6L4.6 3.8H-4.6z";
const WEDGE = "M0 4.6L4.6-3.8H-4.6z";
const PLUS = "M-1.6-4.5h3.2v2.9h2.9v3.2H1.6v2.9h-3.2V1.6h-2.9v-3.2h2.9z";
const DIAMOND = "M0-4.8L4.8 0 0 4.8-4.8 0z";
const SHAPES = [CIRCLE, SQUARE, TRIANGLE, WEDGE, PLUS];
const COLOURS = 10;

function numbered(colour: number, shape: number): KernelStyle {
  return { colour: `var(--kernel-${colour})`, shape: SHAPES[shape % SHAPES.length] ?? CIRCLE };
}

const BASELINE: KernelStyle = { colour: "var(--kernel-baseline)", shape: DIAMOND, dash: [5, 4] };
const RESERVED_COLOURS = 2;
const FREE_COLOURS = COLOURS - RESERVED_COLOURS;

/** The built-in kernels, ordered so that those which share a chart differ. A hash would not see to that. */
const BUILT_IN =
  `tiled-8 tiled-16 tiled-32 uncoalesced bank-conflicted bank-padded padded register-tiles
  wide-loads double-buffered shared-vector constant-vector shared-pivot cublas-dot-per-row
  cublas-gemmex cublas-gemmex-per-row fused`.split(/\s+/);

const RESERVED = new Map<string, KernelStyle>([
  ["cublas", BASELINE],
  ["numpy", BASELINE],
  ["tuned", numbered(0, 0)],
  ["naive", numbered(1, 1)],
  ...BUILT_IN.map(
    (name, at) => [name, numbered(RESERVED_COLOURS + (at % FREE_COLOURS), at + 2)] as const,
  ),
]);

function hash(text: string): number {
  let value = 2166136261;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 16777619);
  return value >>> 8;
}

export function kernelStyle(kernel: string): KernelStyle {
  const value = hash(kernel);
  return (
    RESERVED.get(kernel) ??
    numbered(RESERVED_COLOURS + (value % FREE_COLOURS), Math.floor(value / FREE_COLOURS))
  );
}

/** For lines of one chart. Those of one colour, as a kernel on two testbeds, differ in dashes. */
export function distinctStyles(kernels: string[]): KernelStyle[] {
  const seen = new Map<string, number>();
  return kernels.map(kernelStyle).map((style) => {
    const repeats = seen.get(style.colour) ?? 0;
    seen.set(style.colour, repeats + 1);
    return repeats === 0 ? style : { ...style, dash: [repeats * 4 - 2, 3] };
  });
}

/** A canvas cannot read a CSS variable, so the page works it out. */
export function resolveColour(colour: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = colour;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

const DASHES = [undefined, [7, 4], [2, 4]];

/** For lines that are no kernel's, as a testbed's. */
export function numberedStyle(line: number): KernelStyle {
  return { ...numbered(line % COLOURS, line), dash: DASHES[line % DASHES.length] };
}
