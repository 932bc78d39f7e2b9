// The paper's Tables 1 and 2, and the PheWAS plot.

const DRGS = rows("drgs");
const DOMAINS = { medication: "Medications", procedure: "Procedures", order_set: "Order sets", diagnosis: "Diagnoses" };
const SIDES = { high: "High-cost outliers", low: "Low-cost outliers" };
const DIRECTIONS = { 1: "Commoner in outliers", 0: "No difference", "-1": "Rarer in outliers" };
const BAND_FLOORS = [0, -Math.log10(0.05), 3, 6, 12];

const drgTitle = ({ system, code, name }) => `${system} ${code}${name ? `: ${name}` : ""}`;

function pValue({ log10_p: log10, side, band }) {
  if (log10 === null || (side === "low" && log10 > -3)) return DATA.bands[band];
  if (log10 > -3) return (10 ** log10).toPrecision(2);
  const power = Math.floor(log10 + 0.002);
  const raised = [...String(-power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");
  if (side === "low") return `under 10⁻${raised}`;
  return `${(10 ** (log10 - power)).toFixed(1)}×10⁻${raised}`;
}

function hypothesisRow(row) {
  const figure = (...children) => element("td", { className: "figure" }, ...children);
  const about = row.list === null ? drgTitle(DRGS[row.drg]) : row.domain.replace("_", " ");
  const name = element("td", {}, row.name, element("small", {}, about));
  if (row.counts === null) {
    const text = [DIRECTIONS[row.direction], element("small", {}, "counts hidden")];
    const masked = element("td", { className: "masked", colSpan: 3 }, ...text);
    return element("tr", {}, name, masked, figure(DATA.bands[row.band]));
  }
  const share = (had, hadNot) => figure(
    had && had < hadNot / 100 ? "<1%" : percent(had / (had + hadNot || 1)),
    element("small", {}, `${row.side === "low" ? "about " : ""}${whole(had)} of ${whole(had + hadNot)}`),
  );
  const [a, b, c, d] = row.counts;
  const odds = row.odds_ratio ?? (row.direction > 0 ? "∞" : "none");
  return element("tr", {}, name, share(a, b), share(c, d), figure(odds), figure(pValue(row)));
}

// `list` is a DRG's number, or null for the whole hospital. An empty `domain` is all of them.
function hypothesisTables(list, domain) {
  return Object.entries(SIDES).map(([side, caption]) => {
    const found = rows("hypotheses", { list, side, ...(domain ? { domain } : { is_top: true }) });
    if (!found.length) return element("p", { className: "empty" }, `${caption}: nothing was compared.`);
    const heads = ["Exposure", "Outliers with it", "Others with it", "Odds ratio", "p"]
      .map((head, at) => element("th", { className: at ? "figure" : "" }, head));
    return element("div", { className: "scroll" }, element(
      "table",
      { className: "hypotheses" },
      element("caption", {}, caption),
      element("thead", {}, element("tr", {}, ...heads)),
      element("tbody", {}, ...found.map(hypothesisRow)),
    ));
  });
}

CHARTS.phewas = (_, width) => {
  const bins = rows("phewas_bins");
  const domains = Object.keys(DOMAINS).filter((domain) => bins.some((bin) => bin.domain === domain));
  // An exposure keeps one place across its kind's column, so its DRGs line up.
  const points = domains.flatMap((domain, column) => {
    const found = rows("phewas_points", { domain });
    const names = [...new Set(found.map((row) => row.name))];
    return found.map((row) => ({
      x: column + 0.06 + (0.88 * (names.indexOf(row.name) + 0.5)) / names.length,
      y: row.log10_p === null ? BAND_FLOORS[row.band] : -row.log10_p,
      isExact: row.log10_p !== null,
      side: SIDES[row.side],
      shape: row.direction > 0 ? "triangle-up" : "triangle-down",
      Exposure: row.name,
      DRG: drgTitle(DRGS[row.drg]),
      Finding: `${SIDES[row.side]}. ${DIRECTIONS[row.direction]}.`,
      p: pValue(row),
    }));
  });
  const boxes = domains.flatMap((domain, column) => {
    const total = (isSignificant) => bins
      .filter((bin) => bin.domain === domain && bin.band > 0 === isSignificant)
      .reduce((sum, bin) => sum + bin.hypotheses, 0);
    const undrawn = total(true) - points.filter((point) => Math.floor(point.x) === column).length;
    const box = (count, words, y, y2, fill) => ({
      x: column + 0.02, x2: column + 0.98, middle: column + 0.5, y, y2, level: (y + y2) / 2 - 0.05, fill,
      text: isNarrow(width) ? whole(count) : `${whole(count)} ${words}`,
    });
    return [
      box(total(false), "with p of 0.05 or more", 0, 1.25, "#e9edef"),
      box(undrawn, "more with p under 0.05", BAND_FLOORS[1], 2.7, "#d3e2e8"),
    ];
  });
  const top = Math.max(8, ...points.map((point) => point.y)) * 1.25;
  const x = (field) => measure(field, {
    title: null,
    scale: { domain: [0, domains.length], nice: false },
    axis: {
      values: domains.map((_, at) => at + 0.5), labelExpr: "names[floor(datum.value)]",
      labelOverlap: false, labelFlush: false, labelFontSize: isNarrow(width) ? 10.5 : 12, grid: false,
    },
  });
  const y = (field) => measure(field, {
    title: "Strength of evidence (−log₁₀ p)",
    scale: { type: "symlog", constant: 3, domain: [0, top], nice: false },
    axis: { values: [3, 6, 12, 25, 50, 100, 250, 500, 1000, 5000], format: "d" },
  });
  const triangles = (isExact) => ({
    data: { values: points.filter((point) => point.isExact === isExact) },
    mark: { type: "point", filled: isExact, size: isNarrow(width) ? 35 : 70, strokeWidth: 1, opacity: 0.85 },
    encoding: {
      x: x("x"),
      y: y("y"),
      shape: { field: "shape", scale: null },
      color: { field: "side", title: null, scale: { domain: Object.values(SIDES), range: [WARM, MAIN] } },
      tooltip: ["Exposure", "DRG", "Finding", "p"].map((field) => ({ field })),
    },
  });
  const strongest = domains.flatMap((_, column) => points
    .filter((point) => point.isExact && Math.floor(point.x) === column && !isNarrow(width))
    .sort((one, other) => other.y - one.y)
    .slice(0, 1));
  const labels = strongest.map((point) => ({
    data: { values: [point] },
    mark: {
      type: "text", dy: -12, color: INK, fontSize: 12,
      limit: width / domains.length / 2, align: point.x % 1 < 0.5 ? "left" : "right",
    },
    encoding: { x: x("x"), y: y("y"), text: { field: "Exposure" } },
  }));
  const drawn = [
    {
      data: { values: boxes },
      mark: { type: "rect", cornerRadius: 3 },
      encoding: { x: x("x"), x2: { field: "x2" }, y: y("y"), y2: { field: "y2" }, fill: { field: "fill", scale: null } },
    },
    {
      data: { values: boxes },
      mark: { type: "text", color: SOFT, fontSize: 12 },
      encoding: { x: x("middle"), y: y("level"), text: { field: "text" } },
    },
    triangles(true),
    triangles(false),
    ...labels,
  ];
  return {
    height: 340,
    params: [{ name: "names", value: domains.map((domain) => DOMAINS[domain]) }],
    layer: drawn.filter((layer) => layer.data.values.length),
  };
};
