// Times are seconds since 1970. They are shown in UTC, or in the reader's zone if asked.

const MINUTE = 60, HOUR = 3600, DAY = 86400, MONTH = 30 * DAY, YEAR = 12 * MONTH;
const FIRST_MONDAY = 4 * DAY;
const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const STEPS = [
  [MINUTE, "minute", [1, 2, 5, 15, 30]], [HOUR, "hour", [1, 2, 3, 6, 12]], [DAY, "day", [1, 2]],
  [7 * DAY, "week", [1]], [MONTH, "month", [1, 3, 6]], [YEAR, "year", [1, 5, 20, 100, 2000]],
].flatMap(([seconds, unit, counts]) => counts.map((count) =>
  ({ seconds: count * seconds, name: count > 1 ? `${count} ${unit}s` : unit })));

const datesOnly = posts.time.every((time) => time % DAY === 0);
const readerZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const inReaderZone = () => setting("zone") === "local" && !datesOnly;
const readerZoneName = `${readerZone.replace(/^(?!Etc).*\//, "").replaceAll("_", " ")} time`;
const zoneName = () => (inReaderZone() ? readerZoneName : "UTC");

/** What a clock in the chosen zone shows at `time`, as in "2025-03-10T06:40". */
function clock(time) {
  const offset = inReaderZone() ? new Date(time * 1000).getTimezoneOffset() * MINUTE : 0;
  return new Date((time - offset) * 1000).toISOString().slice(0, -8);
}

const fromClock = (text) => Date.parse(inReaderZone() ? text : `${text}Z`) / 1000;
const isoTime = (time) => new Date(time * 1000).toISOString().replace(".000", "");

function timeParts(time) {
  const [, year, month, day, hour] = clock(time).match(/(.+)-(\d+)-(\d+)T(.+)/);
  return { year, month: MONTH_NAMES[month - 1], day: Number(day), hour };
}

function dateText(time) {
  const { day, month, year } = timeParts(time);
  return `${day} ${month} ${year}`;
}

function timeText(time) {
  return datesOnly ? dateText(time) : `${dateText(time)}, ${timeParts(time).hour} ${zoneName()}`;
}

function shortTimeText(time) {
  const { day, month, hour } = timeParts(time);
  return datesOnly ? dateText(time) : `${day} ${month}, ${hour}`;
}

/** A span of time, whose `end` is not part of it. */
function spanText(start, end) {
  const [from, to] = [start, end].map((time) => timeParts(time).hour);
  const days = [...new Set([dateText(start), dateText(end - 1)])];
  if (datesOnly) return days.join(" to ");
  if (from === "00:00" && to === "00:00") return `${days.join(" to ")} ${zoneName()}`;
  if (days.length === 1) return `${days[0]}, ${from}–${to} ${zoneName()}`;
  return `${dateText(start)}, ${from} to ${timeText(end)}`;
}

const PEAK = datesOnly ? "Busiest day" : "Busiest hour";

function peakText({ peak, peakPosts }) {
  return peakPosts > 1 ? spanText(peak, peak + HOUR) : "None stands out";
}

/** The shortest step that cuts a stretch of time into about `most` spans or fewer. */
function stepFor(seconds, most) {
  const shortest = datesOnly ? DAY : MINUTE;
  return STEPS.find((step) => step.seconds >= Math.max(shortest, seconds / most)) ?? STEPS.at(-1);
}

/** Round times a step apart, from one at or before `first` to the one after `last`. */
function roundTimes(first, last, { seconds }) {
  const date = new Date(`${clock(first)}Z`);
  const months = seconds >= MONTH ? seconds / MONTH : 0;
  if (months) {
    const month = date.getUTCFullYear() * 12 + date.getUTCMonth();
    date.setUTCFullYear(0, month - (month % months), 1);
    date.setUTCHours(0, 0);
  } else {
    const steps = Math.floor((date / 1000 - FIRST_MONDAY) / seconds);
    date.setTime((steps * seconds + FIRST_MONDAY) * 1000);
  }
  const times = [];
  while (!(times.at(-1) > last)) {
    const time = fromClock(date.toISOString().slice(0, -8));
    // When the clocks go forward, two readings are the same moment.
    if (!(time <= times.at(-1))) times.push(time);
    if (months) date.setUTCMonth(date.getUTCMonth() + months);
    else date.setTime(date.getTime() + seconds * 1000);
  }
  return times;
}
