// The posts that the search and the filters leave.

const COLOURS = 8;

function timeSetting(name) {
  const time = Date.parse(setting(name)) / 1000;
  return Number.isNaN(time) ? null : time;
}

const chosenFacets = () => facets.filter(({ key }) => setting(key) !== null);

function rowsBetween(rows, from, before) {
  return rows.filter((row) => posts.time[row] !== null
    && posts.time[row] >= (from ?? -Infinity) && posts.time[row] < (before ?? Infinity));
}

function filteredRows(rows) {
  const from = timeSetting("from"), before = timeSetting("before");
  if (from !== null || before !== null) rows = rowsBetween(rows, from, before);
  for (const { key, values, codes } of chosenFacets()) {
    const code = values.indexOf(setting(key));
    rows = rows.filter((row) => codes[row] === code);
  }
  const title = setting("name"), original = setting("post");
  if (title !== null) {
    const name = names.findIndex((each) => each.title === title);
    rows = rows.filter((row) => data.named[row].includes(name));
  }
  return original === null ? rows : rows.filter((row) => originalOf(row) === Number(original));
}

// A colour stands for the same group whatever is selected.
const coloured = [...groups.keys()]
  .filter((group) => group !== NO_GROUP && groups[group].size)
  .sort((a, b) => groups[b].size - groups[a].size)
  .slice(0, COLOURS);
const colourOf = (group) => (coloured.includes(group) ? `c${coloured.indexOf(group)}` : "rest");

/** What content.py says of a whole group, for some of its rows. The peak is as in activity.py. */
function summaryOf(rows) {
  const times = Float64Array.from(rowsBetween(rows, null, null), (row) => posts.time[row]).sort();
  const [hours, days] = [HOUR, DAY].map((span) =>
    countsOf(times, (time) => [Math.floor(time / span) * span]));
  const onItsDay = ([hour]) => days.get(Math.floor(hour / DAY) * DAY);
  const [peak, peakPosts] = [...hours].sort((a, b) => b[1] - a[1] || onItsDay(b) - onItsDay(a))[0] ?? [];
  return {
    size: rows.length,
    distinct: new Set(rows.map(originalOf)).size,
    authors: new Set(rows.map((row) => fields.author.codes[row]).filter(Boolean)).size,
    first: times[0] ?? null, last: times.at(-1), peak, peakPosts,
  };
}

/**
 * `rows` are the selected posts. `everywhere` and `rowsOf` ignore which group is open.
 * `ranked` lists the named groups that have any of them, the largest first.
 */
function selection() {
  const everywhere = filteredRows(search().rows);
  const isNarrowed = everywhere !== allRows;
  const rowsOf = groups.map(() => []), summaries = [];
  for (const row of everywhere) rowsOf[posts.group[row]].push(row);
  const sizeOf = (group) => (isNarrowed ? rowsOf[group].length : groups[group].size);
  const factsOf = (group) => (isNarrowed ? summaries[group] ??= summaryOf(rowsOf[group]) : groups[group]);
  const ranked = [...groups.keys()]
    .filter((group) => group !== NO_GROUP && sizeOf(group))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const rows = rowsOf[openGroup()] ?? everywhere;
  const total = isNarrowed ? everywhere.length : data.all.size;
  return { rows, everywhere, total, isNarrowed, rowsOf, sizeOf, factsOf, ranked };
}

/** Rows in sets of copies. content.py puts copies side by side, the earliest first. */
function copySets(rows) {
  const sets = [];
  let previous;
  for (const row of rows) {
    const original = originalOf(row);
    if (original === previous) sets.at(-1).push(row);
    else sets.push([row]);
    previous = original;
  }
  return sets;
}
