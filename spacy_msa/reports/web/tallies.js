// Counts of the selected posts by group, thread, name or column. Each leads to its posts.

/** A dimension has `keysOf(row)`, and for a key its `name` and the `filter` that selects it. */
const byGroup = {
  title: capitalized(NOUNS),
  keysOf: (row) => (posts.group[row] === NO_GROUP ? [] : [posts.group[row]]),
  name: (group) => groups[group].name,
  filter: (group) => ({ [NOUN]: group === NO_GROUP ? "none" : group }),
};

function byFacet(facet, title = facet.name, withBlank = true) {
  return {
    title,
    keysOf: (row) => (withBlank || facet.codes[row] ? [facet.codes[row]] : []),
    name: (code) => valueName(facet, facet.values[code]),
    filter: (code) => ({ [facet.key]: facet.values[code] }),
  };
}

function byName(title, isPlace) {
  return {
    title,
    keysOf: (row) => data.named[row].filter((name) => names[name].isPlace === isPlace),
    name: (name) => names[name].title,
    filter: (name) => ({ name: names[name].title }),
  };
}

const byThread = byFacet({ key: "thread", ...fields.thread }, "Threads", false);
const byWho = byName("Who is named", false), byPlace = byName("Where", true);

function countsOf(rows, keysOf) {
  const counts = new Map();
  for (const row of rows) for (const key of keysOf(row)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Pairs of a key and its number of posts, the commonest first. */
const ranking = (rows, { keysOf }) => [...countsOf(rows, keysOf)].sort((a, b) => b[1] - a[1]);
const postsAddress = (filter) =>
  address(openGroup() === null ? { view: "posts", sort: null, ...filter } : filter);

/** Counts with bars, or null if there are none. With a `limit`, the list cannot grow. */
function tally(dimension, counts, { limit, above } = {}) {
  if (!counts.length) return null;
  const most = counts.reduce((highest, [, count]) => Math.max(highest, count), 0);
  const draw = ([key, count]) => html("li", {}, pageLink(postsAddress(dimension.filter(key)),
    { class: dimension.colour?.(key), style: `--share:${(100 * count) / most}%` },
    html("bdi", {}, dimension.name(key)), html("b", {}, number(count))));
  return html("section", { class: "card tally" },
    html("h2", { dir: "auto" }, dimension.title),
    above,
    limit ? html("ul", {}, counts.slice(0, limit).map(draw)) : growingList(counts, draw, 6, 30));
}

function facetTally(facet, rows) {
  const dimension = byFacet(facet), counts = ranking(rows, dimension);
  return counts.some(([code]) => code) && tally(dimension, counts.sort((a, b) => !a[0] - !b[0]));
}

function placeTally(rows, limit) {
  const counts = ranking(rows, byPlace);
  return tally(byPlace, counts, { limit, above: placeMap(counts) });
}
