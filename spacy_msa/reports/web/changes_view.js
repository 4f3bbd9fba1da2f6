// What changed between two periods, or differs between two values of a column.

const comparedFacets = varyingFacets.filter(({ key, values }) =>
  key !== "thread" && values.length <= LONGEST_MENU);
const hasPeriods = data.all.first !== data.all.last;
const SIDES = ["a", "b"];
const PERIOD_SETTINGS = SIDES.flatMap((side) => [`${side}.from`, `${side}.before`]);

const percent = (share) => (share && share < 0.001 ? "<0.1%"
  : `${(100 * share).toFixed(share && share < 0.1 ? 1 : 0)}%`);
const changeMark = (change) => change && [" ", html("span", { class: `change ${change}` }, change)];

function chosenPeriods(rows) {
  const split = latestSplit(rows) ?? latestSplit(allRows)
    ?? [data.all.first, data.all.last, data.all.last + 1];
  return SIDES.map((side, at) => periodSide(rows,
    timeSetting(`${side}.from`) ?? split[at], timeSetting(`${side}.before`) ?? split[at + 1]));
}

function chosenValues(rows, facet) {
  const usual = ranking(allRows, byFacet(facet)).map(([code]) => facet.values[code]);
  return SIDES.map((side, at) => valueSide(rows, facet, setting(side) ?? usual[at]));
}

function sideFields(facet, sides) {
  const kept = () => Object.fromEntries(sides.flatMap(({ filter }, at) =>
    Object.entries(filter).map(([name, time]) => [`${SIDES[at]}.${name}`, time])));
  return SIDES.map((side, at) => {
    const label = side.toUpperCase();
    if (facet) {
      return menu(`side-${side}`, label, valueChoices(facet), String(sides[at].code),
        (code) => go(address({ [side]: facet.values[code] })));
    }
    return ["from", "before"].map((end) => {
      const field = timeField(`${side}-${end}`, end,
        (time) => go(address({ ...kept(), [`${side}.${end}`]: time })));
      field.show(sides[at][end], `${label}: ${end === "from" ? "from" : "until"}`);
      return field.element;
    });
  });
}

function changeTable(dimension, sides) {
  const entries = compared(dimension, sides);
  const draw = ({ key, counts, shares, change }) => html("li", { class: "shift" },
    html("span", {}, html("bdi", {}, dimension.name(key)), changeMark(change)),
    sides.map(({ filter }, at) => pageLink(postsAddress({ ...dimension.filter(key), ...filter }),
      {}, html("small", {}, `${SIDES[at].toUpperCase()} `), percent(shares[at]),
      html("small", {}, ` (${number(counts[at])})`))),
    html("span", { class: "soft" }, shares.every(Boolean) && `×${(shares[1] / shares[0]).toFixed(1)}`));
  return entries.length && html("section", { class: "card shifts" },
    html("h2", {}, dimension.title), growingList(entries, draw, 10, 50));
}

function changesView({ rows }) {
  const facet = comparedFacets.find(({ key }) => key === setting("by"))
    ?? (hasPeriods ? null : comparedFacets[0]);
  const sides = facet ? chosenValues(rows, facet) : chosenPeriods(rows);
  const choices = [hasPeriods && ["", "Periods"], ...comparedFacets.map(({ key, name }) => [key, name])];
  const cleared = Object.fromEntries([...SIDES, ...PERIOD_SETTINGS].map((name) => [name, null]));
  const inA = new Set(sides[0].rows);
  const fault = sides.some((side) => !side.rows.length) ? "One of the two has no posts."
    : sides[1].rows.some((row) => inA.has(row)) && "The two have posts in common.";
  return [
    html("section", { class: "card" },
      html("div", { class: "fields" },
        menu("by", "Compare", choices.filter(Boolean), facet?.key ?? "",
          (by) => go(address({ ...cleared, by: by || null }))),
        sideFields(facet, sides)),
      sides.map(({ name, rows: own, filter }, at) => html("p", { class: "side" },
        html("b", {}, `${SIDES[at].toUpperCase()} `), html("bdi", {}, name), ": ",
        pageLink(postsAddress(filter), {}, counted(own.length, "post")))),
      html("p", { class: "soft" },
        "Each figure is a share of its side's posts. A difference that chance explains has no mark.")),
    fault ? html("p", { class: "card empty" }, `${fault} Choose others.`)
      : [byGroup, byThread, byWho, byPlace].map((dimension) => changeTable(dimension, sides)),
  ];
}
