// The named places as circles on outlines that the page holds. Each leads to its posts.

const MAP = { width: 400, height: 240, circles: 40, labels: 6, leastDegrees: 7, fitted: 0.75 };

/** The middle and the scale at which the places with most of the mentions fit. */
function mapFrame(places) {
  let left = MAP.fitted * places.reduce((total, { count }) => total + count, 0);
  const main = places.filter(({ count }) => (left -= count) + count > 0);
  const [[east, width], [north, height]] = [0, 1].map((axis) => {
    const values = main.map(({ position }) => position[axis]);
    const low = Math.min(...values), high = Math.max(...values);
    return [(low + high) / 2, Math.max(high - low, MAP.leastDegrees)];
  });
  const squeeze = Math.max(0.3, Math.cos((north * Math.PI) / 180));
  const scale = 0.75 * Math.min(MAP.width / (width * squeeze), MAP.height / height);
  return {
    scaleX: scale * squeeze, scaleY: scale,
    pointOf: ([x, y]) =>
      [MAP.width / 2 + (x - east) * scale * squeeze, MAP.height / 2 - (y - north) * scale],
  };
}

/** Labels for the commonest places, wherever one would cover no other. */
function mapLabels(places) {
  const drawn = [];
  for (const { title, x, y, radius } of places.slice(0, MAP.labels)) {
    const text = title.split(/,| \(/)[0].slice(0, 24), half = 3.5 * text.length;
    const label = { text, half, x: Math.max(half, Math.min(MAP.width - half, x)), y: y - radius - 3 };
    const covers = (other) =>
      Math.abs(other.y - label.y) < 13 && Math.abs(other.x - label.x) < other.half + half;
    if (!drawn.some(covers)) drawn.push(label);
  }
  return drawn.map(({ text, x, y }) => svg("text", { x, y }, text));
}

/** The list under it has the same links, so the map is left out of the keyboard's way. */
function placeMap(counts) {
  const located = counts.filter(([name]) => names[name].position).slice(0, MAP.circles)
    .map(([name, count]) => ({ ...names[name], count }));
  if (!located.length) return null;
  const { pointOf, scaleX, scaleY } = mapFrame(located), { steps, ...layers } = data.outlines;
  const places = located.map((place) => {
    const [x, y] = pointOf(place.position);
    return { ...place, x, y, radius: 3.5 + 11 * Math.sqrt(place.count / located[0].count) };
  }).filter(({ x, y }) => x > 0 && x < MAP.width && y > 0 && y < MAP.height);
  const transform = `translate(${pointOf([0, 0])}) scale(${scaleX / steps} ${scaleY / steps})`;
  return svg("svg", { class: "map", viewBox: `0 0 ${MAP.width} ${MAP.height}`, "aria-hidden": "true" },
    svg("g", { transform },
      ["countries", "provinces"].map((layer) => svg("path", { class: layer, d: layers[layer] }))),
    places.map(({ title, count, x, y, radius }) =>
      svg("a", { href: postsAddress({ name: title }), tabindex: -1 },
        svg("circle", { cx: x, cy: y, r: radius }),
        svg("title", {}, `${title}: ${counted(count, "post")}`))),
    mapLabels(places));
}
