// A chart's values under the mouse, a finger or the arrow keys. Choosing a bar filters by its time.

function addReadout(plot, { edges }, layers, totals) {
  const last = totals.length - 1;
  const cursor = html("div", { class: "cursor", style: `width:${100 / totals.length}%` });
  const readout = html("div", { class: "readout" });
  let current, tapped, isTouch;

  function show(span) {
    current = Math.max(0, Math.min(last, span));
    const when = spanText(edges[current], edges[current + 1]);
    const values = layers
      .filter(({ counts }) => counts[current])
      .map(({ name, colour, counts }) => ({ name, colour, count: counts[current] }))
      .sort((a, b) => b.count - a.count);
    const total = counted(totals[current], "post");
    const parts = layers[0].href ? values : [];
    const action = isTouch ? "Tap again" : "Click or press Enter";
    readout.replaceChildren(html("div", {},
      html("b", {}, when),
      html("p", {}, total),
      parts.map(({ name, colour, count }) =>
        html("p", {}, swatch(colour), html("bdi", {}, name), html("b", {}, number(count)))),
      totals[current] && html("small", {}, `${action} to keep only this time`)));
    const share = (100 * current) / totals.length;
    cursor.style.left = `${share}%`;
    readout.style.setProperty("--at", `${share + 50 / totals.length}%`);
    readout.classList.toggle("leftward", share >= 50);
    plot.setAttribute("aria-valuenow", current);
    plot.setAttribute("aria-valuetext",
      [`${when}: ${total}`, ...parts.map(({ name, count }) => `${name} ${count}`)].join(", "));
  }

  function choose() {
    if (!totals[current]) return;
    // The first and last bars may reach beyond the period that is selected.
    go(address({
      from: isoTime(Math.max(edges[current], timeSetting("from") ?? -Infinity)),
      before: isoTime(Math.min(edges[current + 1], timeSetting("before") ?? Infinity)),
    }));
  }

  function spanAt({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * totals.length);
  }

  filled(plot, {
    role: "slider", tabindex: 0, "aria-valuemin": 0, "aria-valuemax": last,
    pointerdown: (event) => { isTouch = event.pointerType === "touch"; },
    pointermove: (event) => readout.contains(event.target) || show(spanAt(event)),
    click(event) {
      if (readout.contains(event.target)) return choose();
      const isFirstTap = isTouch && tapped !== spanAt(event);
      if (isTouch) tapped = spanAt(event);
      show(spanAt(event));
      if (!isFirstTap) choose();
    },
    keydown(event) {
      const moves = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last };
      const span = moves[event.key];
      if (event.key === "Enter") choose();
      if (event.key === "Escape") plot.blur();
      if (span === undefined || event.altKey) return;
      event.preventDefault();
      show(span);
    },
  }, [cursor, readout]);
  show(totals.indexOf(Math.max(...totals)));
}
