// Charts of change over time.

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const SPANS = { 1: "month", 3: "quarter", 6: "half year", 12: "year" };

// Periods of `span` months are numbered from the year 0, as period_of does in masks.sql.
function periodName(period, span) {
  const [year, part] = [Math.floor((period * span) / 12), period % (12 / span)];
  return { 1: `${MONTHS[part]} ${year}`, 3: `${year} Q${part + 1}`, 6: `${year} H${part + 1}`, 12: `${year}` }[span];
}

// A row for each period from the first to the last, so that one with no value is a gap in the line.
function everyPeriod(known) {
  const first = known[0].period;
  return Array.from(
    { length: known.at(-1).period - first + 1 },
    (_, at) => known.find(({ period }) => period === first + at) ?? { period: first + at },
  );
}

// Layers over an axis of named periods.
function overTime(values, width, layers) {
  const [first, last] = [values[0].period, values.at(-1).period];
  const every =
    [1, 2, 3, 4, 6, 12].find(
      (step) => values.length / step <= (width - 40) / 75 && step !== (values[0].span === 3 ? 3 : 0),
    ) ?? Math.ceil(values.length / 4);
  const x = measure("period", {
    title: null,
    scale: { domain: [first - 0.5, last + 0.5], nice: false, zero: false },
    axis: {
      values: values.filter(({ period, label }) => label && period % every === 0).map(({ period }) => period),
      labelExpr: `labels[datum.value - ${first}]`,
      labelFlush: false,
      grid: false,
    },
  });
  return {
    height: 170,
    params: [{ name: "labels", value: values.map(({ label }) => label ?? "") }],
    data: { values },
    layer: layers.map((layer) => ({ ...layer, encoding: { x, ...layer.encoding } })),
  };
}

const line = (y, color, more) => ({
  mark: { type: "line", color, invalid: "break-paths-show-domains", ...more },
  encoding: { y },
});
const dots = (y, color) => ({ mark: { type: "circle", color, size: 50, opacity: 1 }, encoding: { y } });
const band = (y, color) => ({
  mark: { type: "area", color, opacity: 0.14, invalid: "break-paths-show-domains" },
  encoding: { y: { ...y, field: "low" }, y2: { field: "high" } },
});

function startLine(at, text) {
  const rule = guide("x", at);
  return [rule, { ...rule, mark: { type: "text", text, color: SOFT, fontSize: 12, y: -7, dx: 4, align: "left" } }];
}

function trendOf(practice) {
  const [series] = rows("trends", {
    practice: practice.practice,
    place: scope?.level === "facility" ? scope.entity : null,
  });
  const known = series?.periods.map((period, at) => ({ period, value: series.points[at] }));
  return series && { span: series.span, values: everyPeriod(known).map((row) => ({ value: null, ...row })) };
}

CHARTS.trend = ({ practice }, width) => {
  const { lever } = PRACTICES[practice];
  const { span, values } = trendOf(PRACTICES[practice]);
  const isShare = lever === "use" || lever === "product";
  const words = (value) =>
    isShare ? `${percent(value)} of stays` : `${number(value)} ${lever === "price" ? "a unit" : "units a stay"}`;
  const y = measure("value", { title: null, axis: { tickCount: 4, format: isShare ? ".0%" : ",~f" } });
  const named = values.map((row) => {
    const label = periodName(row.period, span);
    return { ...row, span, label, tip: row.value === null ? null : `${label}: ${words(row.value)}` };
  });
  const start = (PRACTICES[practice].start_month ?? 0) / span - 0.5;
  const isInView = start >= named[0].period - 0.5 && start <= named.at(-1).period + 0.5;
  return overTime(named, width, [line(y, MAIN), dots(y, MAIN), ...(isInView ? startLine(start, "Start") : [])]);
};

CHARTS.paths = ({ finding, unit }, width) => {
  const { path, is_hospitals_own: isOwn } = DATA.lagged[finding];
  if (!path.length) return "One of the two groups is too small to draw.";
  const values = everyPeriod(
    path.map((point) => {
      const label = point.label ?? `Period ${point.period}`;
      return { ...point, label, tip: `${label}: ${signed(number(point.gap))}${unit}, against the others` };
    }),
  );
  const y = measure("gap", {
    title: `Gap, ${isOwn && unit.startsWith("%") ? "% of expected" : unit.trim()}`,
    axis: { tickCount: 5 },
  });
  const start = path.find((point) => point.is_after);
  const spec = overTime(values, width, [
    band(y, MAIN),
    line(y, MAIN),
    dots(y, MAIN),
    ...(start ? startLine(start.period - 0.5, "The change") : []),
  ]);
  return { ...spec, height: 220, layer: [...spec.layer, guide("y", 0)] };
};
