// One post: its text with the search's matches marked, its details, and its copies.

const LONG_POST = 700;
// An address that the platform cut short leads nowhere, so it is not a link.
const ADDRESS_IN_TEXT = /https?:\/\/[^\s<>"…]*[\w/](?![^\s<>"]*(?:…|\.\.\.))/gi;

function marked(text, matches, start, end) {
  const parts = [];
  for (const match of matches) {
    const from = Math.max(start, match[0]), to = Math.min(end, match[1]);
    if (from >= to) continue;
    parts.push(text.slice(start, from), html("mark", {}, text.slice(from, to)));
    start = to;
  }
  return [...parts, text.slice(start, end)];
}

/** About `length` characters of a post, around the first match. */
function excerpt(text, length) {
  const matches = matchesIn(text);
  const around = Math.min((matches[0]?.[0] ?? 0) - length / 4, text.length - length);
  const start = Math.max(0, Math.floor(around));
  const end = Math.min(text.length, start + length);
  return [start > 0 && "…", marked(text, matches, start, end), end < text.length && "…"];
}

function wholeText(text) {
  const matches = matchesIn(text), parts = [];
  let start = 0;
  for (const { 0: link, index } of text.matchAll(ADDRESS_IN_TEXT)) {
    parts.push(marked(text, matches, start, index));
    start = index + link.length;
    parts.push(webLink(link, marked(text, matches, index, start)));
  }
  return html("p", { class: "text", dir: "auto", tabindex: -1 },
    parts, marked(text, matches, start, text.length));
}

function postText(text) {
  if (!text.trim()) return html("p", { class: "text soft" }, "(no text)");
  if (text.length <= LONG_POST) return wholeText(text);
  const showAll = () => {
    const whole = wholeText(text);
    short.replaceWith(whole);
    whole.focus({ preventScroll: true });
  };
  const short = html("p", { class: "text", dir: "auto" }, excerpt(text, LONG_POST), " ",
    html("button", { class: "more", click: showAll }, "Show the whole post"));
  return short;
}

/** A copy shows only the column values in which it differs from the post `above` it. */
function postBody(row, above) {
  const author = valueOf(fields.author, row), time = posts.time[row], link = linkOf(row);
  const values = varyingFacets.filter(({ key, codes }) =>
    key !== "author" && codes[row] && codes[row] !== codes[above]);
  return [
    html("p", { class: "byline" },
      author && pageLink(address({ author }), { class: "author" }, html("bdi", {}, author)),
      time !== null && html("time", { datetime: isoTime(time) }, timeText(time)),
      posts.id[row] && html("span", {}, "id ", html("bdi", {}, posts.id[row])),
      link && webLink(link, "Open the post")),
    postText(posts.text[row]),
    posts.score && html("p", { class: "reason" },
      html("b", {}, `Score ${posts.score[row]?.toFixed(2) ?? "unknown"}`), " ",
      html("bdi", {}, posts.reason?.[row])),
    values.length && html("p", { class: "values" }, values.map((facet) =>
      html("span", {}, html("bdi", {}, facet.name), ": ",
        html("bdi", {}, valueName(facet, valueOf(facet, row)))))),
  ];
}

function copyList(shown, set) {
  const rows = set.filter((row) => row !== shown);
  const authors = new Set(rows.map((row) => fields.author.codes[row]).filter(Boolean)).size;
  const drawCopy = (row) => html("li", {}, postBody(row, shown));
  const fill = () => details.children.length > 1
    || details.append(...growingList(rows, drawCopy, 10, 100));
  const details = html("details", { class: "copies", toggle: fill }, html("summary", {},
    counted(rows.length, "copy", "copies"), authors > 1 && ` by ${counted(authors, "author")}`));
  return details;
}

/** The post in row `shown`, with the others of its `set` folded under it. */
function postItem(shown, set) {
  const group = posts.group[shown], leftOut = posts.copiesLeftOut[originalOf(shown)];
  return html("li", { class: "post" },
    postBody(shown),
    openGroup() === null && pageLink(groupAddress(group), { class: "in-group" },
      swatch(colourOf(group)), html("bdi", {}, groups[group].name)),
    set.length > 1 && copyList(shown, set),
    leftOut && html("p", { class: "soft" },
      `${counted(leftOut, "copy", "copies")} did not fit in this page.`));
}
