// The view of one group's posts, or of all posts, with counts by author and column.

function postOrders() {
  const copies = (set) => set.length + posts.copiesLeftOut[set[0]];
  const score = (set) => posts.score[set[0]];
  // Sorted by time, a set of copies is shown by its oldest or its newest post.
  function byTime(key, name, sign) {
    const when = (row) => (posts.time[row] === null ? Infinity : sign * posts.time[row]);
    const shown = (set) => set.reduce((best, row) => (when(row) < when(best) ? row : best));
    return { key, name, shown, rank: (set) => when(shown(set)) };
  }
  return [
    posts.score && { key: "score", name: "Highest score", rank: (set) => -score(set) },
    posts.score && { key: "doubt", name: "Lowest score", rank: score },
    { key: "copies", name: "Most copied", rank: (set) => -copies(set) },
    !posts.score && (openGroup() ?? NO_GROUP) !== NO_GROUP
      && { key: "typical", name: "Most typical", rank: (set) => set[0] },
    hasTimes && byTime("oldest", "Oldest first", 1),
    hasTimes && byTime("newest", "Newest first", -1),
  ];
}

function postList(selected) {
  const [order, sortMenu] = sorting(postOrders());
  const entries = copySets(selected.rows).map((set) => ({ set, rank: order.rank(set) }));
  entries.sort((a, b) => a.rank - b.rank || 0);
  const [shown, pager] = paged(entries, "distinct posts");
  const hasCopies = entries.length < selected.rows.length;
  return html("section", { class: "card" },
    html("div", { class: "list-head" },
      html("h2", { id: "list", tabindex: -1 }, counted(selected.rows.length, "post"),
        hasCopies && html("span", { class: "soft" }, ` ${number(entries.length)} distinct`)),
      sortMenu),
    html("ol", {}, shown.map(({ set }) => postItem(order.shown?.(set) ?? set[0], set))),
    pager);
}

function groupTally({ ranked, sizeOf }) {
  return tally({ ...byGroup, title: `Matches by ${NOUN}`, colour: colourOf },
    [...ranked, NO_GROUP].filter(sizeOf).map((group) => [group, sizeOf(group)]));
}

function groupHead(group, { factsOf, isNarrowed, rows }) {
  const about = factsOf(group);
  // The hour may reach beyond the period that is selected.
  const peakAddress = () => address({
    from: isoTime(Math.max(about.peak, timeSetting("from") ?? -Infinity)),
    before: isoTime(Math.min(about.peak + HOUR, timeSetting("before") ?? Infinity)),
  });
  const fact = (name, value, note) => html("div", {},
    html("dt", {}, name), html("dd", {}, value, note && html("small", {}, note)));
  return html("section", { class: `card group-head ${colourOf(group)}` },
    html("h2", { id: "heading", tabindex: -1, dir: "auto" }, groups[group].name),
    groupTerms(groups[group], Infinity),
    html("dl", {},
      fact("Posts", `${number(about.size)}${isNarrowed ? ` of ${number(groups[group].size)}` : ""}`,
        `${number(about.distinct)} distinct`),
      about.authors && fact("Authors", number(about.authors)),
      about.first !== null && [
        fact("First post", timeText(about.first)),
        NOUN === "story" && about.tookOff > about.first && fact("Took off", pageLink(
          address({ from: isoTime(about.tookOff), sort: "oldest" }), {}, timeText(about.tookOff))),
        about.peakPosts > 1
          ? fact(PEAK, pageLink(peakAddress(), {}, peakText(about)), counted(about.peakPosts, "post"))
          : fact(PEAK, peakText(about)),
        fact("Last post", timeText(about.last)),
      ]),
    timeline(group, rows, Infinity, 300));
}

function postsView(selected) {
  const { rows, everywhere, isNarrowed } = selected;
  const group = openGroup(), elsewhere = everywhere.length - rows.length;
  const head = group === null ? isNarrowed && rows.length && groupTally(selected) : [
    groupHead(group, selected),
    isNarrowed && elsewhere && html("p", { class: "notice" },
      `${counted(elsewhere, "more post matches", "more posts match")} outside this ${NOUN}. `,
      pageLink(address({ [NOUN]: null, view: "posts", sort: null }), {}, "Show all matches")),
  ];
  if (!rows.length) return [head, nothingFound(selected)];
  const series = { colour: group === null ? "accent" : colourOf(group), rows };
  const chart = timeChart("Posts over time", [series], timeAxis(rows, isNarrow() ? 40 : 90));
  const tallies = [
    tally(byThread, ranking(rows, byThread)),
    placeTally(rows),
    tally(byWho, ranking(rows, byWho)),
    ...varyingFacets.map((facet) => facet.key !== "thread" && facetTally(facet, rows)),
  ].filter(Boolean);
  const overview = group === null ? html("div", { class: "pair" }, head, chart) : [head, chart];
  return [overview, html("div", { class: "columns" },
    postList(selected),
    tallies.length && html("div", { class: "tallies" }, tallies))];
}
