// Drawing the view that the address asks for, and moving between views.

const TITLE = document.title;
const main = document.querySelector("main");
const VIEWS = {
  briefing: briefingView, groups: groupsView, posts: postsView,
  ...((hasPeriods || comparedFacets.length) && { changes: changesView }),
};

function collectionFacts() {
  const { size, distinct, authors, first, last } = data.all;
  const period = hasTimes && [...new Set([dateText(first), dateText(last)])].join(" to ");
  return [
    hasTimes && (datesOnly ? period : `${period} (${zoneName()})`),
    data.zoneAssumed && !datesOnly && "times without a zone are taken to be UTC",
    size && counted(distinct, "distinct post"),
    size > distinct && counted(size - distinct, "copy", "copies"),
    authors && counted(authors, "author"),
    data.threshold !== null && `a label needs a score of ${data.threshold}`,
  ].filter(Boolean).map((fact) => html("span", {}, fact));
}

function leftOutNotice() {
  const leftOut = data.all.size - allRows.length;
  if (!leftOut) return null;
  const distinct = data.all.distinct - posts.back.filter((back) => !back).length;
  return html("p", { class: "notice", id: "left-out" },
    `This page holds ${number(allRows.length)} of the ${number(data.all.size)} posts. `,
    "It leaves out ",
    [
      leftOut > distinct && counted(leftOut - distinct, "copy", "copies"),
      distinct
        && `${counted(distinct, "distinct post")}, the least typical of the largest ${NOUNS}`,
    ].filter(Boolean).join(" and "),
    `. Each ${NOUN}'s size, first post and peak count every post. `,
    "Searches, filters, charts, lists and downloads cover only those that are here.");
}

function searchNotice() {
  const { inParts, rows, looser } = search();
  if (inParts) {
    return rows.length && html("p", { class: "notice" },
      "No post has exactly these words, so these are the posts that have them inside longer ones.");
  }
  const more = looser && filteredRows(looser.rows).length - filteredRows(rows).length;
  return more > 0 && html("p", { class: "notice", id: "looser" },
    `${counted(more, "more post has", "more posts have")} a longer word that starts the same way. `,
    pageLink(address({ q: looser.query }), {}, "Include them"));
}

function tabs({ everywhere, ranked, isNarrowed }) {
  const tab = (name, text, count) => pageLink(
    address({ [NOUN]: null, sort: null, view: name === usualView() ? null : name }),
    { id: `tab-${name}`, "aria-current": openGroup() === null && view() === name && "page" },
    text, count !== undefined && html("span", { class: "soft" }, ` ${number(count)}`));
  return html("nav", { class: "tabs", "aria-label": "Views" },
    tab("briefing", "Briefing"),
    tab("groups", openGroup() === null ? capitalized(NOUNS) : `‹ All ${NOUNS}`, ranked.length),
    VIEWS.changes && tab("changes", "Changes"),
    tab("posts", openGroup() === null ? "Posts" : "All posts",
      isNarrowed ? everywhere.length : allRows.length));
}

function draw() {
  const selected = selection(), group = openGroup();
  document.title = group === null ? TITLE : `${groups[group].name} · ${TITLE}`;
  byId("about").replaceChildren(...collectionFacts());
  main.replaceChildren();
  main.removeAttribute("aria-busy");
  if (!data.all.size) return filled(main, {}, [nothingFound(selected)]);
  updateTools(selected);
  byId("status").textContent = `${counted(selected.rows.length, "post")} selected`;
  filled(main, {}, [
    leftOutNotice(),
    html("div", { class: "view-bar" }, tabs(selected), filterChips()),
    searchNotice(),
    VIEWS[view()](selected),
  ]);
}

/** Go to an address within the page, and leave the focus where a reader would look next. */
function go(target, { replace = false } = {}) {
  const focused = document.activeElement, group = openGroup(), page = setting("page");
  history.replaceState({ scrollY, focusId: focused.id }, "");
  history[replace ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + target);
  draw();
  if (focused.isConnected && focused !== document.body) return;
  if (openGroup() === group && (byId(focused.id) || setting("page") !== page)) {
    (byId(focused.id) ?? byId("list"))?.focus();
  } else {
    scrollTo(0, 0);
    (byId("heading") ?? main).focus({ preventScroll: true });
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});

history.scrollRestoration = "manual";
addEventListener("popstate", ({ state }) => {
  draw();
  byId(state?.focusId)?.focus({ preventScroll: true });
  scrollTo(0, state?.scrollY ?? 0);
});

if (data.all.size) {
  drawSearchBar();
  drawFilters();
}
draw();
