const OPENED_AT_MOST = 10;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const textOf = (element, parts) =>
  plain([...element.querySelectorAll(parts)].map((part) => part.textContent).join(" "));

const stories = [...document.querySelectorAll(".story")].map((element) => ({
  element,
  text: textOf(element, "h2, q, .terms li"),
  posts: [...element.querySelectorAll(".posts li")].map((post) => ({
    element: post,
    text: textOf(post, "p"),
  })),
}));
const search = document.querySelector("#search");

function filter() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const matches = ({ text }) => words.every((word) => text.includes(word));
  let found = 0;
  for (const story of stories) {
    const hasPosts = story.posts.some(matches);
    for (const post of story.posts) post.element.hidden = hasPosts && !matches(post);
    story.element.hidden = !hasPosts && !matches(story);
    found += !story.element.hidden;
    story.element.open = words.length > 0 && hasPosts && found <= OPENED_AT_MOST;
  }
  document.querySelector("#found").value = words.length ? `Found in ${found} of ${stories.length}` : "";
}

search.addEventListener("input", filter);
for (const tile of document.querySelectorAll("#map a")) {
  tile.addEventListener("click", () => {
    search.value = "";
    filter();
    document.querySelector(tile.hash).open = true;
  });
}
