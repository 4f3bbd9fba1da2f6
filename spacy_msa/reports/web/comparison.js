// Shares of the posts on two sides, and whether chance explains their difference.
// The test is that of reports/comparison.py.

const FALSE_DISCOVERY_RATE = 0.05;
const LATEST_SHARE = 0.25;
const logFactorials = [0];

function logChoose(count, chosen) {
  while (logFactorials.length <= count) {
    logFactorials.push(logFactorials.at(-1) + Math.log(logFactorials.length));
  }
  return logFactorials[count] - logFactorials[chosen] - logFactorials[count - chosen];
}

function fisher(a, b, sizeA, sizeB) {
  const both = a + b, ways = logChoose(sizeA + sizeB, both);
  let below = 0, above = 0;
  for (let inA = Math.max(0, both - sizeB); inA <= Math.min(both, sizeA); inA++) {
    const chance = Math.exp(logChoose(sizeA, inA) + logChoose(sizeB, both - inA) - ways);
    if (inA <= a) below += chance;
    if (inA >= a) above += chance;
  }
  return Math.min(1, 2 * Math.min(below, above));
}

/** For each key of a `dimension`: its `counts`, `shares` and `change`. The largest change is first. */
function compared({ keysOf }, sides) {
  const sizes = sides.map(({ rows }) => rows.length);
  if (!sizes.every(Boolean)) return [];
  const [inA, inB] = sides.map(({ rows }) => countsOf(rows, keysOf));
  const entries = [...new Set([...inA.keys(), ...inB.keys()])].map((key) => {
    const counts = [inA.get(key) ?? 0, inB.get(key) ?? 0];
    const shares = counts.map((count, side) => count / sizes[side]);
    return { key, counts, shares, chance: fisher(...counts, ...sizes) };
  }).sort((x, y) => x.chance - y.chance);
  const last = entries.findLastIndex(({ chance }, rank) =>
    chance <= (FALSE_DISCOVERY_RATE * (rank + 1)) / entries.length);
  for (const entry of entries.slice(0, last + 1)) {
    const [a, b] = entry.shares;
    entry.change = !a ? "new" : !b ? "gone" : b > a ? "up" : "down";
  }
  const gap = ({ shares: [a, b] }) => Math.abs(b - a);
  return entries.sort((x, y) => !x.change - !y.change || gap(y) - gap(x));
}

/** Round times before the first post, before the latest quarter of them, and after the last. */
function latestSplit(rows) {
  const axis = timeAxis(rows, 30);
  if (!axis || axis.edges.length < 3) return null;
  const counts = countsAlong(axis, rows);
  let middle = counts.length;
  for (let later = 0; middle > 1 && later < LATEST_SHARE * rows.length;) later += counts[--middle];
  return [axis.edges[0], axis.edges[middle], axis.edges.at(-1)];
}

/** A side is { name, rows, filter }, where `filter` has the settings that select it. */
function periodSide(rows, from, before) {
  return {
    name: from < before ? spanText(from, before) : "No time", from, before,
    rows: rowsBetween(rows, from, before),
    filter: { from: isoTime(from), before: isoTime(before) },
  };
}

function valueSide(rows, facet, value) {
  const code = facet.values.indexOf(value);
  return {
    name: valueName(facet, value), code,
    rows: rows.filter((row) => facet.codes[row] === code),
    filter: { [facet.key]: value },
  };
}
