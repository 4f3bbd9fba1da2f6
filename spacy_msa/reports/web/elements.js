// Building the page. Strings always become text nodes, so no post is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** An element. An attribute that is a function is a listener, and empty children are skipped. */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A link out of the page, or plain text if the address is not http or https. */
function webLink(address, ...children) {
  if (!/^https?:\/\//i.test(address ?? "")) return html("span", {}, children);
  return html("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, children);
}

/** Setting a field to the value that it has would cut off the typing in it. */
function setValue(field, value) {
  if (field && field.value !== value) field.value = value;
}

const LONGEST_MENU = 200;

/** A labelled drop-down list. `choices` are pairs of a value and its text. */
function menu(id, label, choices, chosen, choose) {
  const options = choices.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text));
  const select = html("select", { id, change: () => choose(select.value) }, options);
  return html("div", { class: "field" }, html("label", { for: id, dir: "auto" }, label), select);
}

/** A list that shows `first` items, and a button that adds `step` more each time. */
function growingList(items, draw, first, step) {
  const list = html("ul");
  const button = html("button", { class: "more", click: () => {
    const next = list.children.length;
    grow(step);
    list.children[next].tabIndex = -1;
    list.children[next].focus({ preventScroll: true });
  } });
  function grow(count) {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + count).map(draw));
    const left = items.length - list.children.length;
    button.textContent = `Show more (${number(left)} left)`;
    button.hidden = !left;
  }
  grow(first);
  return [list, button];
}

const number = new Intl.NumberFormat("en-GB").format;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
const byId = (id) => document.getElementById(id);
