import { moment, relative } from "../format/dates";

export function When({ time }: { time: string }) {
  return (
    <time className="nowrap" dateTime={time} title={moment(time)}>
      {relative(time)}
    </time>
  );
}
