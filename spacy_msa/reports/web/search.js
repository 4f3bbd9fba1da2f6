// Finding words, quoted phrases, hashtags and handles, whatever their case, accents and quotes.

const PLAIN_FORMS = {
  "‘": "'", "’": "'", "ʼ": "'", "`": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"',
  "‐": "-", "–": "-", "—": "-", ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ",
};
const HAS_PLAIN_FORM = new RegExp(`[${Object.keys(PLAIN_FORMS).join("")}]`, "g");
// Accents, Arabic vowel signs, and characters that cannot be seen.
const IGNORED = /[\u0300-\u036f\u064b-\u0652\u00ad\u200b-\u200f\ufe0f]/g;
// Letters of the scripts that put spaces between words, and digits.
const LETTER = "[a-z0-9\\u03b1-\\u03c9\\u0430-\\u045f]";
// Posts without ids are numbered by row, and a search for "2013" should not find row 2013.
const SHORTEST_ID = 8;

function folded(text) {
  return text.replaceAll("´", "'").normalize("NFKD").toLowerCase().replace(IGNORED, "")
    .replace(HAS_PLAIN_FORM, (character) => PLAIN_FORMS[character]);
}

const GAP = "[\\s\\p{P}]+";
const wordsIn = (text) => text.split(/(?:(?!_)[\s\p{P}])+/u).filter(Boolean);
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const tagWords = Object.entries(data.tagWords).map((pair) => pair.map(folded));

/**
 * Whole words in order, with any punctuation between them. A last word with * may go on. A lone
 * word is also found in the hashtags that it is a word of. With `inParts`, anything may go on.
 */
function searchTerm(text, isQuoted, inParts) {
  const sign = text.match(/^\p{P}*?([#@])[\p{L}\p{N}_]/u)?.[1] ?? "";
  const found = wordsIn(text), words = found.length ? found : [text];
  const isOpen = !isQuoted && /[^*]\*$/.test(text);
  const bounded = (edge) => !inParts && new RegExp(edge).test(words.join(""));
  const start = sign || (bounded(`^${LETTER}`) ? `(?<!${LETTER})` : "");
  const end = !isOpen && bounded(`${LETTER}$`) ? `(?!${LETTER}${sign && "|_"})` : "";
  const needle = ` ${words[0]}${isOpen ? "" : " "}`;
  const tags = sign || isQuoted || inParts || words.length > 1 ? []
    : tagWords.filter(([, inside]) => ` ${inside} `.includes(needle)).map(([tag]) => literal(tag));
  const inTag = tags.length ? `|(?:${tags.join("|")})(?!${LETTER}|_)` : "";
  const pattern = new RegExp(start + words.map(literal).join(GAP) + end + inTag, "gu");
  const isWord = found.length > 0;
  return { text, words, isWord, pattern, author: sign !== "#" && words.join(" ") };
}

/** Punctuation that stands alone counts only if there is nothing else. */
function searchTerms(query, inParts) {
  const terms = [...folded(unescaped(query)).matchAll(/"([^"]*)"|[^\s"]+/g)]
    .map(([word, phrase]) => [(phrase ?? word).trim(), phrase !== undefined])
    .filter(([text]) => text)
    .map(([text, isQuoted]) => searchTerm(text, isQuoted, inParts));
  return terms.some(({ isWord }) => isWord) ? terms.filter(({ isWord }) => isWord) : terms;
}

let foldedTexts, foldedAuthors;

/** The rows in which every term is in the text, or is the author's name or the post's id. */
function rowsWith(terms) {
  if (!terms.length) return allRows;
  foldedTexts ??= posts.text.map(folded);
  foldedAuthors ??= fields.author.values.map((author) => wordsIn(folded(author)).join(" ") || null);
  const wholeName = terms.map(({ author }) => author).join(" ");
  return terms.reduce((rows, { text, words, pattern, author }) => rows.filter((row) =>
    (words.every((word) => foldedTexts[row].includes(word))
      && foldedTexts[row].search(pattern) >= 0)
    || [author, wholeName].includes(foldedAuthors[fields.author.codes[row]])
    || (terms.length === 1 && text.length >= SHORTEST_ID && posts.id[row]?.toLowerCase() === text)
  ), allRows);
}

let lastSearch = {};

/** The search's `terms` and `rows`, and the `looser` one with * after each plain word. */
function search() {
  const query = setting("q") ?? "";
  if (lastSearch.query === query) return lastSearch;
  for (const inParts of [false, true]) {
    const terms = searchTerms(query, inParts);
    lastSearch = { query, terms, inParts, rows: rowsWith(terms) };
    if (lastSearch.rows.length) break;
  }
  const open = query.replace(/["“”„«»][^"“”„«»]*.?|(?<!\S)(\p{L}+)(?!\S)/gu,
    (part, word) => (word ? `${word}*` : part));
  if (open !== query) lastSearch.looser = { query: open, rows: rowsWith(searchTerms(open, false)) };
  return lastSearch;
}

/** Where the search matches `text`, as [start, end] pairs in order. They may overlap. */
function matchesIn(text) {
  const { terms } = search();
  if (!terms.length) return [];
  // Folding changes lengths, so note where in `text` each folded character came from.
  const starts = [], ends = [];
  let plain = "", at = 0;
  for (const character of text) {
    const form = folded(character);
    plain += form;
    while (starts.length < plain.length) {
      starts.push(at);
      ends.push(at + character.length);
    }
    at += character.length;
    if (!form && ends.length) ends[ends.length - 1] = at; // An accent goes with its letter.
  }
  return terms
    .flatMap(({ pattern }) => [...plain.matchAll(pattern)])
    .map((match) => [starts[match.index], ends[match.index + match[0].length - 1]])
    .sort((a, b) => a[0] - b[0]);
}
