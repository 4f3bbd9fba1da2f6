// The data that content.py packed into the page. A post is known by its row.

async function unpacked() {
  const binary = atob(byId("packed").textContent);
  byId("packed").remove();
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const entities = new Map();

/** Platforms export "&" as "&amp;", and some posts have been through that twice. */
function unescaped(text) {
  return text.replace(/&(?:amp;)*(#?\w+;)/g, (written, name) => {
    if (!entities.has(name)) {
      const parsed = new DOMParser().parseFromString(`<body>&${name}`, "text/html");
      const character = parsed.body.textContent;
      entities.set(name, character.length > 2 ? `&${name}` : character);
    }
    return entities.get(name);
  });
}

const data = await unpacked();
const { posts, groups, fields, names } = data;
const [NOUN, NOUNS] = data.nouns;
const NO_GROUP = groups.length - 1;
const allRows = [...posts.text.keys()];
const hasTimes = data.all.first !== null;
posts.text = posts.text.map(unescaped);

const languageNames = new Intl.DisplayNames(["en-GB"], { type: "language" });

function languageName(code) {
  if (code === "und") return "Undetermined";
  return /^[a-z]{2,3}$/.test(code) ? languageNames.of(code) : code;
}

// What posts can be counted and filtered by. `key` is its name in the address.
const facets = [
  { key: "thread", name: "Thread", ...fields.thread },
  { key: "author", name: "Author", ...fields.author },
  { key: "language", name: "Language", ...fields.language, spell: languageName },
  { key: "source", name: "Source", ...fields.source },
  ...data.columns.map((column) => ({ key: `column.${column.name}`, isColumn: true, ...column })),
].filter((facet) => facet.values.length > 1);
const varyingFacets = facets.filter(({ codes }) => codes.some((code) => code !== codes[0]));

const valueOf = (facet, row) => facet.values[facet.codes[row]];
const valueName = (facet, value) => (value ? facet.spell?.(value) ?? value : "(none)");
const originalOf = (row) => row - posts.back[row];

function linkOf(row) {
  const parts = { "\t": posts.id[row], "\n": valueOf(fields.author, row) };
  return posts.link[row]?.replace(/[\t\n]/g, (mark) => parts[mark]);
}
