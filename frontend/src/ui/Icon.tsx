const PATHS = {
  overview: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  regressions: "M1.5 12H8V4h6.5",
  compare: "M2 5h11l-2.5-2.5M14 11H3l2.5 2.5",
  play: "M4.5 2.5v11l9-5.5z",
  testbeds: "M4 4h8v8H4zM6.5 1.5V4m3-2.5V4m-3 8v2.5m3-2.5v2.5m-8-8H4m-2.5 3H4m8-3h2.5m-2.5 3h2.5",
  settings: "M2 4.5h12M2 11.5h12M10.5 2.5v4M5.5 9.5v4",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
  check: "M3 8.5l3.5 3.5 6.5-8",
  cross: "M4 4l8 8M12 4l-8 8",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8 6 12.5",
  down: "M3.5 6L8 10.5 12.5 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }) {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 16 16"
      aria-hidden="true"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.4"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
