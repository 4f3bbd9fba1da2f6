// The opening view, which prints on one page: the main groups, what is growing, who and where.

const BRIEFED = { groups: 5, lines: 11, names: 7, places: 5, growing: 5, threads: 4, excerpt: 170 };

/** A story's developments among `rows`: at most `most`, evenly spread. */
function timeline(group, rows, most, length) {
  const selected = new Set(rows);
  const all = groups[group].timeline.filter((row) => selected.has(row));
  const count = Math.min(most, all.length);
  const shown = Array.from({ length: count },
    (_, at) => all[Math.round((at * (all.length - 1)) / Math.max(1, count - 1))]);
  return count > 1 && html("ol", { class: "timeline" }, shown.map((row) => html("li", {},
    pageLink(postsAddress({ ...byGroup.filter(group), post: originalOf(row) }), {},
      shortTimeText(posts.time[row])),
    html("p", { class: "text", dir: "auto" }, excerpt(posts.text[row], length)))));
}

function briefedGroup(group, selected, lines, isAlone) {
  const rows = selected.rowsOf[group], about = selected.factsOf(group);
  const isMixed = ([code]) => byThread.name(code).startsWith("Mixed");
  const threads = ranking(rows, byThread).sort((a, b) => isMixed(a) - isMixed(b))
    .slice(0, isAlone ? Infinity : BRIEFED.threads);
  const link = (filter, ...text) =>
    pageLink(postsAddress({ ...byGroup.filter(group), ...filter }), {}, text);
  return html("li", { class: `briefed ${colourOf(group)}` },
    groupHeading(group),
    html("p", { class: "facts" },
      link({}, counted(about.size, "post"), ` (${percent(about.size / selected.total)})`),
      about.tookOff != null && NOUN === "story"
        && link({ from: isoTime(about.tookOff), sort: "oldest" }, `took off ${timeText(about.tookOff)}`),
      groups[group].descriptions.length && html("bdi", {}, groups[group].descriptions[0])),
    timeline(group, rows, lines, BRIEFED.excerpt)
      || html("p", { class: "text", dir: "auto" }, excerpt(exampleOf(group, selected), BRIEFED.excerpt)),
    threads.length && html("p", { class: isAlone ? "threads all" : "threads" }, threads.map(([code, count]) =>
      link(byThread.filter(code), html("bdi", {}, byThread.name(code)), " ", html("b", {}, number(count))))));
}

function growing(rows) {
  const split = latestSplit(rows);
  if (!split) return null;
  const sides = [periodSide(rows, split[0], split[1]), periodSide(rows, split[1], split[2])];
  const rises = [byGroup, byThread].flatMap((dimension) => compared(dimension, sides)
    .filter(({ change }) => change === "new" || change === "up")
    .map((entry) => ({ ...entry, dimension })));
  const gain = ({ shares: [a, b] }) => b - a;
  rises.sort((x, y) => gain(y) - gain(x));
  return html("section", { class: "card growing" },
    html("h2", {}, "Growing"),
    html("p", { class: "soft" }, pageLink(address({ view: "changes", by: null }), {},
      `Since ${timeText(split[1])}, against before`)),
    rises.length ? html("ul", {}, rises.slice(0, BRIEFED.growing).map(({ dimension, key, shares, change }) =>
      html("li", {}, pageLink(postsAddress({ ...dimension.filter(key), ...sides[1].filter }), {},
        html("bdi", {}, dimension.name(key)), change === "new" && changeMark(change),
        html("b", {}, shares.map(percent).join(" → "))))))
      : html("p", {}, "Nothing has grown by more than chance."));
}

function briefingView(selected) {
  const { rows, ranked, sizeOf, total } = selected;
  if (!rows.length) return nothingFound(selected);
  const isAlone = ranked.length > 0 && sizeOf(ranked[0]) > 0.8 * total;
  const main = ranked.slice(0, isAlone ? 2 : BRIEFED.groups);
  const lines = (place) => (isAlone ? [6, 2][place] : Math.ceil((BRIEFED.lines - place) / main.length));
  const rest = [
    ranked.length > main.length && pageLink(address({ view: "groups" }), {},
      counted(ranked.length - main.length, `more ${NOUN}`, `more ${NOUNS}`)),
    sizeOf(NO_GROUP) && pageLink(groupAddress(NO_GROUP), {},
      `${groups[NO_GROUP].name}: ${counted(sizeOf(NO_GROUP), "post")}`),
  ];
  const aside = [
    growing(rows),
    placeTally(rows, BRIEFED.places),
    tally(byWho, ranking(rows, byWho), { limit: BRIEFED.names }),
  ].filter(Boolean);
  return html("div", { class: "briefing" },
    html("div", { class: "columns" },
      html("section", { class: "card" },
        html("h2", {}, ranked.length ? `Main ${NOUNS}` : `No ${NOUNS}`),
        html("ol", {}, main.map((group, place) =>
          briefedGroup(group, selected, lines(place), isAlone && !place))),
        html("p", { class: "facts" }, rest)),
      aside.length && html("div", { class: "tallies" }, aside)),
    groupsChart(selected));
}
