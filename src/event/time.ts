// Times as rows spell them. Date's own parsing and printing are slow, so each is used once a minute of the log.
export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const AS_WRITTEN = /^.{17}[0-5]\d\.\d{3}Z$/;

let minute = 0;
let spelled = '1970-01-01T00:00:';

export function timeOf(ts: string): number {
  if (!AS_WRITTEN.test(ts)) return Date.parse(ts);
  if (!ts.startsWith(spelled)) {
    spelled = ts.slice(0, 17);
    minute = Date.parse(`${spelled}00Z`);
  }
  const digit = (at: number) => ts.charCodeAt(at) - 48;
  return minute + digit(17) * 10_000 + digit(18) * 1000 + digit(20) * 100 + digit(21) * 10 + digit(22);
}

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function isoOf(time: number): string {
  const start = Math.floor(time / MINUTE_MS) * MINUTE_MS;
  if (start !== minute) {
    spelled = new Date(start).toISOString().slice(0, -7);
    minute = start;
  }
  const ms = String(100_000 + Math.floor(time - start));
  return `${spelled}${ms.slice(1, 3)}.${ms.slice(3)}Z`;
}
