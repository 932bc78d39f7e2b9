// The paper's Tables 1 and 2, and the PheWAS plot.

const DOMAINS = { medication: "Medications", procedure: "Procedures", order_set: "Order sets", diagnosis: "Diagnoses" };
const SIDES = { high: "High-cost outliers", low: "Low-cost outliers" };
const DIRECTIONS = { 1: "Commoner in outliers", 0: "No clear difference", "-1": "Rarer in outliers" };
const BAND_FLOORS = [0, -Math.log10(0.05), 3, 6, 12];

function pValue({ log10_p: power, band: strength }) {
  if (power === null || power >= -3) return WORDS.bands[strength];
  return `under 10⁻${[...String(-power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;
}

function hypothesisCells(row, namesItsDrg) {
  const finding = small(
    DIRECTIONS[row.direction],
    row.band === 1 && ", perhaps by chance",
    row.shares === null && ". Too few for figures",
  );
  const name = [row.name, namesItsDrg && small(drgLink(DRGS[row.drg])), finding];
  if (row.shares === null) return [name, null, null, null, pValue(row)];
  const shares = row.shares.map((share, at) => [
    share > 0 && share < 0.01 ? "<1%" : percent(share),
    small(`of ${about(row.sizes[at])}`),
  ]);
  const odds = row.odds_ratio === null ? (row.direction > 0 ? "∞" : "") : number(row.odds_ratio);
  return [name, ...shares, odds, pValue(row)];
}

// `find` gives the rows that have some columns' values. With no `domain`, they are of all kinds.
function hypothesisTables(find, domain, ...here) {
  const domains = rows("phewas_bins").map((bin) => bin.domain);
  const tables = Object.entries(SIDES).map(([side, title]) => {
    const found = find({ side, ...(domain ? { domain } : { is_top: true }) });
    const heads = [
      ["name", "Order or diagnosis"],
      ["figure", "Outliers"],
      ["figure", "Others"],
      ["figure", "Odds ratio"],
      ["figure", "p"],
    ];
    return [
      make("h3", title),
      found.length
        ? table(heads, found, (row) => hypothesisCells(row, here[0] !== "drg"), { style: "stacked" })
        : empty("No clear difference from the other stays, or too few stays to compare."),
    ];
  });
  const kinds = Object.entries(DOMAINS).filter(([name]) => domains.includes(name));
  return [
    choices(["All kinds", ...here], ...kinds.map(([name, title]) => [title, ...here, name])),
    columns(...tables),
    note(
      "The rounded share of stays that had it, for the ten strongest on each side. p is how often chance alone would give such a gap. ",
      "Where a count is 1 to 10 the figures are hidden, and the row is listed only if p is under 0.05. ",
      "The low side leaves out deaths, transfers and other stays cut short. A row leaves out stays that its feed missed. ",
      "The table hypotheses has exact counts.",
    ),
  ];
}

VIEWS.hypotheses = (domain) => {
  const total = rows("phewas_bins").reduce((sum, bin) => sum + bin.hypotheses, 0);
  const strongest = (wanted) =>
    scope
      ? rows("hypotheses", wanted)
          .filter((row) => row.list !== null && DRGS[row.drg].is_primary && isInScope(DRGS[row.drg]))
          .sort((one, other) => other.band - one.band || (one.log10_p ?? 0) - (other.log10_p ?? 0))
          .slice(0, 10)
      : rows("hypotheses", { list: null, ...wanted });
  return [
    make("h1", "Hypotheses"),
    lead(
      "What did each DRG's dearest and cheapest stays have that its other stays did not? These are leads, not savings: ",
      "many only follow from a long stay. The method is that of Grolleau et al.",
    ),
    total
      ? [
          card(
            scope ? `The strongest, in DRGs that ${scope.label} treats` : "The strongest, over all DRGs",
            hypothesisTables(strongest, domain, "hypotheses"),
          ),
          !scope &&
            card(
              `All ${counted(total, "comparison")}`,
              chart("phewas", "The strength of every comparison, by kind"),
              note(
                `Triangles are the strongest, up to ${DATA.limits.hypotheses} of each kind, and point up if outliers had it more often. `,
                "A hollow one has a count of 1 to 10, and is at least as strong as it is drawn. The rest are counted in the boxes. ",
                total >= 2000 &&
                  `Among so many, chance alone could give up to ${number(Math.round(total / 1000))} a p under 0.001.`,
              ),
            ),
        ]
      : make(
          "p.card.empty",
          `There was nothing to compare. That needs orders or diagnoses, in a DRG of at least ${DATA.settings.min_drg_stays} stays.`,
        ),
  ];
};

CHARTS.phewas = (_, width) => {
  const bins = rows("phewas_bins");
  const domains = Object.keys(DOMAINS).filter((domain) => bins.some((bin) => bin.domain === domain));
  // An exposure keeps one place across its kind's column, so its DRGs line up.
  const points = domains.flatMap((domain, column) => {
    const found = rows("phewas_points", { domain });
    const names = [...new Set(found.map((row) => row.name))];
    return found.map((row) => ({
      x: column + 0.06 + (0.88 * (names.indexOf(row.name) + 0.5)) / names.length,
      y: Math.max(BAND_FLOORS[row.band], -row.log10_p),
      isFilled: row.log10_p !== null,
      side: SIDES[row.side],
      shape: row.direction > 0 ? "triangle-up" : "triangle-down",
      name: row.name,
      tip: `${row.name}, in ${drgTitle(DRGS[row.drg])}. ${SIDES[row.side]}: ${DIRECTIONS[row.direction].toLowerCase()}, p ${pValue(row)}.`,
    }));
  });
  const boxes = domains.flatMap((domain, column) => {
    const { hypotheses, clear } = bins.find((bin) => bin.domain === domain);
    const undrawn = clear - points.filter((point) => Math.floor(point.x) === column).length;
    const box = (count, words, y, y2, fill) => ({
      x: column + 0.02,
      x2: column + 0.98,
      middle: column + 0.5,
      y,
      y2,
      level: (y + y2) / 2 - 0.05,
      fill,
      text: isNarrow(width) ? number(count) : `${number(count)} ${words}`,
      tip: `${DOMAINS[domain]}: ${number(count)} ${words}.`,
    });
    return [
      box(hypotheses - clear, "with no clear difference", 0, 1.25, "#e9edef"),
      box(undrawn, "more with p under 0.05", BAND_FLOORS[1], 2.7, "#d3e2e8"),
    ];
  });
  const top = Math.max(8, ...points.map((point) => point.y)) * 1.25;
  const x = (field) =>
    measure(field, {
      title: null,
      scale: { domain: [0, domains.length], nice: false },
      axis: {
        values: domains.map((_, at) => at + 0.5),
        labelExpr: "names[floor(datum.value)]",
        labelOverlap: false,
        labelFlush: false,
        labelFontSize: isNarrow(width) ? 10.5 : 12,
        grid: false,
      },
    });
  const y = (field) =>
    measure(field, {
      title: "Strength of evidence (−log₁₀ p)",
      scale: { type: "symlog", constant: 3, domain: [0, top], nice: false },
      axis: { values: [3, 6, 12, 25, 50, 100, 250, 500, 1000, 5000], format: "d" },
    });
  const triangles = (isFilled) => ({
    data: { values: points.filter((point) => point.isFilled === isFilled) },
    mark: { type: "point", filled: isFilled, size: isNarrow(width) ? 35 : 70, strokeWidth: 1, opacity: 0.85 },
    encoding: {
      x: x("x"),
      y: y("y"),
      shape: { field: "shape", scale: null },
      color: { field: "side", title: null, scale: { domain: Object.values(SIDES), range: [WARM, MAIN] } },
    },
  });
  const strongest = domains.flatMap((_, column) =>
    points
      .filter((point) => point.isFilled && Math.floor(point.x) === column && !isNarrow(width))
      .sort((one, other) => other.y - one.y)
      .slice(0, 1),
  );
  const labels = strongest.map((point) => ({
    data: { values: [point] },
    mark: {
      type: "text",
      dy: -12,
      color: INK,
      fontSize: 12,
      limit: width / domains.length / 2,
      align: point.x % 1 < 0.5 ? "left" : "right",
    },
    encoding: { x: x("x"), y: y("y"), text: { field: "name" } },
  }));
  const drawn = [
    {
      data: { values: boxes },
      mark: { type: "rect", cornerRadius: 3 },
      encoding: {
        x: x("x"),
        x2: { field: "x2" },
        y: y("y"),
        y2: { field: "y2" },
        fill: { field: "fill", scale: null },
      },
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
