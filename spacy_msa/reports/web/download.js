// The selected posts as a CSV file.

// The rule of io/formulas.py: an apostrophe keeps a spreadsheet from running a cell.
const FORMULA = /^'*(?:[\t\r]|[\s\0]*[=+\-@＝＋－＠])/;
const BEFORE_INNER_FORMULA =
  /([;,|\t\r\n])(?:[ "'\0]*(?=[=＝])|["'\0]*(?=[+\-@＋－＠])(?![+-][0-9.]*(?:[)\]}]|\1)))/g;
const NUMBER = /^[+-]?\d+([.,]\d+)?$/;

function csvCell(value) {
  const text = String(value ?? "").replace(BEFORE_INNER_FORMULA, (before) => `${before}'`);
  const guard = FORMULA.test(text) && !NUMBER.test(text) ? "'" : "";
  return `"${guard}${text.replaceAll('"', '""')}"`;
}

function csvColumns() {
  const columns = new Map([
    ["id", (row) => posts.id[row]],
    hasTimes && ["time", (row) => (posts.time[row] === null ? "" : isoTime(posts.time[row]))],
    ["text", (row) => posts.text[row]],
    [NOUN, (row) => (posts.group[row] === NO_GROUP ? "" : groups[posts.group[row]].name)],
    posts.score && ["score", (row) => posts.score[row]],
    posts.reason && ["reason", (row) => posts.reason[row]],
    ["copy_of", (row) => (posts.back[row] ? posts.id[originalOf(row)] : "")],
    posts.link.some(Boolean) && ["link", linkOf],
  ].filter(Boolean));
  for (const facet of facets) {
    let name = facet.isColumn ? facet.name : facet.key;
    while (columns.has(name)) name += "_";
    columns.set(name, (row) => valueOf(facet, row));
  }
  return columns;
}

function download() {
  const { rows } = selection();
  if (!rows.length) return;
  const columns = csvColumns(), readers = [...columns.values()];
  const line = (cells) => `${cells.map(csvCell).join(",")}\r\n`;
  const lines = rows.map((row) => line(readers.map((read) => read(row))));
  // Excel needs the byte-order mark to read UTF-8.
  const file = new Blob(["\ufeff", line([...columns.keys()]), lines.join("")], { type: "text/csv" });
  const link = html("a", { href: URL.createObjectURL(file), download: "posts.csv" });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
