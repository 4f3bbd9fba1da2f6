// The panel of filters, and the line that says which are in force.

function dateInput(id, change, attributes = {}) {
  // A year that is only half typed lies outside these limits.
  const limits = { min: "1000-01-01", max: "9999-12-30" };
  return html("input", { id, type: "date", change, ...limits, ...attributes });
}

const nextDay = (date) => new Date(Date.parse(date) + 1000 * DAY).toISOString().slice(0, 10);
const dayStart = (date) => isoTime(fromClock(`${date}T00:00`));

/** A date with a time that may be left out, for the `end` "from" or "before". A day counts whole. */
function timeField(id, end, choose) {
  function change() {
    if (!date.validity.valid || !hour.validity.valid) return;
    if (!date.value) choose(null);
    else if (hour.value) choose(isoTime(fromClock(`${date.value}T${hour.value}`)));
    else choose(dayStart(end === "from" ? date.value : nextDay(date.value)));
  }
  const label = html("label", { for: id }), date = dateInput(id, change);
  const hour = html("input", { id: `${id}-time`, type: "time", hidden: datesOnly, change });
  function show(time, text) {
    const isWholeDay = time === null || clock(time).endsWith("T00:00");
    setValue(date, time === null ? "" : clock(time - (isWholeDay && end !== "from")).slice(0, 10));
    setValue(hour, isWholeDay ? "" : clock(time).slice(11));
    label.textContent = datesOnly ? text : `${text} (${zoneName()})`;
    hour.ariaLabel = `${text}: time of day`;
  }
  return { show, element: html("div", { class: "field when-field" }, label, date, hour) };
}

const timeFields = Object.fromEntries(["from", "before"].map((end) =>
  [end, timeField(end, end, (time) => go(address({ [end]: time })))]));

function dayField() {
  const change = ({ target: { value, validity } }) => validity.valid && go(address(value
    ? { from: dayStart(value), before: dayStart(nextDay(value)) } : { from: null, before: null }));
  return html("div", { class: "field" }, html("label", { for: "day" }, "One day"), dateInput("day", change));
}

function valueChoices(facet) {
  const all = facet.values.map((value, code) => [String(code), valueName(facet, value)]);
  const choices = all.slice(1).sort((a, b) => a[1].localeCompare(b[1], "en", { numeric: true }));
  return facet.codes.includes(0) ? [...choices, all[0]] : choices;
}

function drawFilters() {
  const listed = [...groups.keys()].filter((group) => groups[group].size);
  filled(byId("filters"), {}, [
    hasTimes && [dayField(), timeFields.from.element, timeFields.before.element],
    hasTimes && !datesOnly && readerZone !== "UTC"
      && menu("zone", "Time zone", [["", "UTC"], ["local", readerZoneName]], "",
        (zone) => go(address({ zone: zone || null }))),
    menu("group", capitalized(NOUN),
      [["", "Any"], ...listed.map((group) => [String(group), groups[group].name])], "",
      (group) => go(groupAddress(group ? Number(group) : null))),
    varyingFacets.map((facet, place) => facet.values.length <= LONGEST_MENU
      && menu(`facet-${place}`, facet.name, [["", "Any"], ...valueChoices(facet)], "",
        (code) => go(address({ [facet.key]: facet.values[code] ?? null })))),
  ]);
}

/** Make the filters show the address. They are drawn only once, so typing is never cut off. */
function updateFilters() {
  const [from, before] = ["from", "before"].map(timeSetting), day = from && clock(from).slice(0, 10);
  const isOneDay = day && before && clock(from) === `${day}T00:00` && clock(before) === `${nextDay(day)}T00:00`;
  setValue(byId("day"), isOneDay ? day : "");
  timeFields.from.show(from, "From");
  timeFields.before.show(before, "Until");
  setValue(byId("zone"), inReaderZone() ? "local" : "");
  setValue(byId("group"), String(openGroup() ?? ""));
  varyingFacets.forEach(({ key, values }, place) => setValue(byId(`facet-${place}`),
    setting(key) === null ? "" : String(values.indexOf(setting(key)))));
}

/** The search and the filters in force, each as a link that removes it. */
function filterChips() {
  const chosen = [
    setting("q") && ["q", `Search: ${setting("q")}`],
    ...["from", "before"].map((name) => timeSetting(name) !== null
      && [name, `${capitalized(name)} ${timeText(timeSetting(name))}`]),
    setting("name") !== null && ["name", `Names: ${setting("name")}`],
    setting("post") !== null && ["post", "One post and its copies"],
    ...chosenFacets().map((facet) =>
      [facet.key, `${facet.name}: ${valueName(facet, setting(facet.key))}`]),
  ].filter(Boolean);
  const none = Object.fromEntries(chosen.map(([key]) => [key, null]));
  return chosen.length && html("div", { class: "chips" },
    chosen.map(([key, text]) => pageLink(address({ [key]: null }),
      { class: "chip", "aria-label": `Remove ${text}` }, html("bdi", {}, text))),
    chosen.length > 1 && pageLink(address(none), { class: "clear" }, "Clear all"));
}
