// All that a reader chooses is kept in the address, so that links and Back work.

const setting = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** The address after `changes`, in which null removes a setting. A change leads to page 1. */
function address(changes) {
  const settings = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries({ page: null, ...changes })) {
    if (value === null) settings.delete(name);
    else settings.set(name, value);
  }
  return `#${settings}`;
}

function openGroup() {
  const chosen = setting(NOUN);
  if (chosen === "none") return NO_GROUP;
  return /^\d+$/.test(chosen) && chosen < NO_GROUP ? Number(chosen) : null;
}

function groupAddress(group) {
  return address({ [NOUN]: group === NO_GROUP ? "none" : group, view: null, sort: null });
}

const usualView = () => (setting("q") ? "posts" : "briefing");

/** A search shows posts, unless the reader asks for another view. */
function view() {
  if (openGroup() !== null) return "posts";
  return Object.hasOwn(VIEWS, setting("view")) ? setting("view") : usualView();
}

/** A link within the page. With an id, it keeps the focus when the page is redrawn. */
const pageLink = (href, attributes, ...children) => html("a", { href, ...attributes }, children);

const PAGE_SIZE = 25;

/** The items on the current page, and the links to the other pages. */
function paged(items, noun) {
  const pages = Math.ceil(items.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(pages, parseInt(setting("page")) || 1));
  const start = (page - 1) * PAGE_SIZE;
  const shown = items.slice(start, start + PAGE_SIZE);
  const step = (text, to) => to >= 1 && to <= pages && to !== page
    && pageLink(address({ page: to }), { class: "button" }, text);
  const range = `${number(start + 1)} to ${number(start + shown.length)}`;
  const pager = pages > 1 && html("nav", { class: "pager", "aria-label": "Pages" },
    html("span", {}, `${range} of ${number(items.length)} ${noun}`),
    step("First", 1), step("Previous", page - 1), step("Next", page + 1), step("Last", pages));
  return [shown, pager];
}

/** The order that the address asks for, or the first of `orders`, and a menu to change it. */
function sorting(orders) {
  const offered = orders.filter(Boolean);
  const order = offered.find(({ key }) => key === setting("sort")) ?? offered[0];
  const choices = offered.map(({ key, name }) => [key, name]);
  return [order, menu("sort", "Sort by", choices, order.key, (sort) => go(address({ sort })))];
}
