// The search box and its buttons.

const TYPING_PAUSE = 200;

function drawSearchBar() {
  let timer, typedAt;
  // One search is one step in the history, however many keys it took.
  function submit() {
    clearTimeout(timer);
    const q = box.value.trim() ? box.value : null;
    const replace = typedAt === location.hash && q !== null;
    if (q !== setting("q")) go(address({ q }), { replace });
    typedAt = q && location.hash;
  }
  const box = html("input", {
    id: "search", type: "search", dir: "auto", autocomplete: "off",
    "aria-label": "Search the posts",
    placeholder: 'Search words, "a phrase", #tag, @name',
    input() {
      clearTimeout(timer);
      timer = setTimeout(submit, TYPING_PAUSE);
    },
    keydown(event) {
      if (event.key !== "Enter") return;
      submit();
      typedAt = null;
    },
  });
  const toggle = html("button", { "aria-expanded": "false", "aria-controls": "filters", click() {
    byId("filters").hidden = !byId("filters").hidden;
    toggle.setAttribute("aria-expanded", !byId("filters").hidden);
  } }, "Filters");
  byId("tools").append(box, toggle,
    // Each first takes in what was just typed.
    html("button", { id: "copy", click() { submit(); copyLink(); } }, "Copy link"),
    html("button", { id: "download", click() { submit(); download(); } }, "Download CSV"),
    html("div", { id: "link", class: "notice", role: "status", hidden: true }),
    html("div", { id: "filters", class: "card fields", hidden: true }));
}

/** The link is shown too, since a browser may refuse to copy it. */
async function copyLink() {
  const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  const field = html("input", { readonly: true, value: location.href, "aria-label": "Link to this view" });
  byId("link").replaceChildren(isCopied ? "Copied." : "Copy this link.",
    location.protocol === "file:" ? " On another computer, open this file and add the part from # to its address." : "",
    field);
  byId("link").hidden = false;
  field.select();
}

function updateTools({ rows }) {
  setValue(byId("search"), setting("q") ?? "");
  updateFilters();
  byId("link").hidden = true;
  byId("download").title = `Download the ${counted(rows.length, "selected post")}`;
  byId("download").ariaDisabled = !rows.length;
}

function nothingFound({ isNarrowed }) {
  return html("p", { class: "card empty" }, isNarrowed
    ? "No posts match. Try fewer words, or remove a filter."
    : "There are no posts to show.");
}
