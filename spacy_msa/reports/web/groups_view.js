// The largest groups over time, and the list of all groups.

/** A label's descriptions, and up to `most` of a group's concepts, hashtags and key words. */
function groupTerms({ concepts, hashtags, words, parent, descriptions, moreDescriptions }, most) {
  const chip = (kind, content) => html("li", { class: kind, dir: "auto" }, content);
  return html("ul", { class: "terms" },
    parent && chip("word", `Part of ${parent}`),
    descriptions.length && chip("description", ["Described as: ", descriptions.join(" · "),
      moreDescriptions && ` and ${number(moreDescriptions)} more`]),
    concepts.slice(0, most).map(([title, link]) => chip("concept", webLink(link, title))),
    hashtags.slice(0, most).map((hashtag) => chip("hashtag", hashtag)),
    words.length && chip("word", words.slice(0, 2 * most).join(" · ")));
}

function groupHeading(group) {
  return html("h3", {}, pageLink(groupAddress(group), { id: `group-${group}` },
    swatch(colourOf(group)), html("bdi", {}, groups[group].name), groups[group].isNew && changeMark("new")));
}

function exampleOf(group, { rowsOf, isNarrowed }) {
  const { example } = groups[group];
  return example && !isNarrowed ? unescaped(example) : posts.text[rowsOf[group][0]] ?? "";
}

function groupItem(group, selected, axis) {
  const { rowsOf, sizeOf, factsOf, ranked, isNarrowed } = selected;
  const about = factsOf(group), example = (isNarrowed || group !== NO_GROUP) && exampleOf(group, selected);
  const share = Math.min(100, (100 * sizeOf(group)) / sizeOf(ranked[0] ?? group));
  const fact = (name, value) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  const start = NOUN === "story" && about.tookOff != null
    ? fact("Took off", timeText(about.tookOff)) : about.first !== null && fact("First post", timeText(about.first));
  return html("li", { class: `group ${colourOf(group)}` },
    html("div", {},
      groupHeading(group),
      example && html("p", { class: "text", dir: "auto" }, excerpt(example, 240)),
      groupTerms(groups[group], 3)),
    html("div", { class: "size" },
      html("b", {}, isNarrowed && `${number(about.size)} of `, counted(groups[group].size, "post")),
      group !== NO_GROUP && html("div", { class: "bar", style: `--share:${share}%` }),
      html("span", {}, `${number(about.distinct)} distinct`),
      about.authors && html("span", {}, counted(about.authors, "author"))),
    start && html("div", { class: "when" },
      axis && sparkline(axis, rowsOf[group], colourOf(group)),
      html("dl", {}, start, fact(PEAK, peakText(about)))));
}

/** Every selected post is in it, so a bar has as many as choosing it gives. */
function groupsChart({ rows, rowsOf, sizeOf }) {
  const others = rows.filter((row) => !coloured.includes(posts.group[row]));
  const isUngrouped = others.length === rowsOf[NO_GROUP].length;
  const series = coloured.filter(sizeOf).map((group) => ({
    name: groups[group].name, colour: colourOf(group), rows: rowsOf[group], href: groupAddress(group),
  }));
  if (others.length) {
    series.push({
      name: isUngrouped ? groups[NO_GROUP].name : "All other posts", colour: "rest", rows: others,
      href: isUngrouped ? groupAddress(NO_GROUP) : address({ view: "groups" }),
    });
  }
  return timeChart(`${capitalized(NOUNS)} over time`, series, timeAxis(rows, isNarrow() ? 40 : 90));
}

function groupsView(selected) {
  const { ranked, rows, sizeOf, factsOf } = selected;
  if (!rows.length) return nothingFound(selected);
  const start = (group) => factsOf(group).tookOff ?? factsOf(group).first ?? Infinity;
  const [order, sortMenu] = sorting([
    { key: "size", name: "Most posts", rank: (group) => -sizeOf(group) },
    data.all.authors
      && { key: "authors", name: "Most authors", rank: (group) => -factsOf(group).authors },
    hasTimes && { key: "first", name: "Earliest", rank: start },
    hasTimes && { key: "peak", name: PEAK, rank: (group) => factsOf(group).peak ?? Infinity },
  ]);
  const sorted = [...ranked].sort((a, b) => order.rank(a) - order.rank(b) || 0);
  const [shown, pager] = paged(sorted, NOUNS);
  const sparkAxis = timeAxis(rows, 48);
  return [
    groupsChart(selected),
    html("section", { class: "card" },
      html("div", { class: "list-head" },
        html("h2", { id: "list", tabindex: -1 }, counted(ranked.length, NOUN, NOUNS)),
        ranked.length > 1 && sortMenu),
      html("ol", {}, [...shown, NO_GROUP].filter(sizeOf)
        .map((group) => groupItem(group, selected, sparkAxis))),
      pager),
  ];
}
