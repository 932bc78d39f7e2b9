// Charts of who differs, and of change over time.

// A dot and its interval for each row, coloured when the interval clears the reference.
function intervalChart(values, width, { x, reference, costlySide }) {
  const names = values.map((value) => value.label);
  const y = namedRows(names, width);
  const colourOf = (side) => (side === "none" ? GREY : side === costlySide ? WARM : MAIN);
  const color = { field: "colour", type: "nominal", scale: null };
  return {
    height: Math.max(values.length * 21, 50),
    params: [{ name: "names", value: names }],
    data: { values: values.map((value, row) => ({ ...value, row, colour: colourOf(value.side) })) },
    layer: [
      { mark: { type: "rule", strokeWidth: 2 }, encoding: { y, color, x: measure("low", x), x2: { field: "high" } } },
      {
        mark: { type: "circle", size: 90, opacity: 1 },
        encoding: { y, color, x: measure("value", x), tooltip: { field: "tip" } },
      },
      ...(reference === undefined ? [] : [guide("x", Number(reference))]),
    ],
  };
}

CHARTS.use = ({ finding, level, measure: what, saves }, width) => {
  const values = rows("practice_use", { finding_id: finding }).map((use) => ({
    ...use,
    tip: `${use.label}: about ${decimal(use.value)} times the peers'` + (use.money ? `, with ${whole(use.money)} at stake` : ""),
  }));
  if (!values.length) return `No ${level} had 11 or more of these stays in the period.`;
  return intervalChart(values, width, {
    x: { title: `${what}, as a multiple of peers'`, scale: { zero: false }, axis: { tickCount: 5 } },
    reference: 1,
    costlySide: saves ? "low" : "high",
  });
};

CHARTS.variation = ({ level }, width) => {
  const ratio = (value, low, high) => `${decimal(value)} times expected (${decimal(low)} to ${decimal(high)})`;
  const values = rows("variation", { level }).map((row) => ({
    ...row,
    label: `${row.label}, ${row.family}`,
    tip: `${row.label}, ${row.family}. Cost: ${ratio(row.value, row.low, row.high)}.`
      + (row.days === null ? "" : ` Days: ${ratio(row.days, row.days_low, row.days_high)}.`),
  }));
  return intervalChart(values, width, {
    x: { title: "Cost over expected", scale: { zero: false }, axis: { tickCount: 5 } },
    reference: 1,
    costlySide: "high",
  });
};

const PERIODS = { 3: "Quarters", 6: "Half years", 12: "Years" };

// Periods are counted back from the latest, which is 0.
function trendChart(periods, field, y, color, hasAxis) {
  const { span, started_months_ago: started } = periods[0];
  const first = -periods[0].months_ago / span;
  const start = started === null ? null : Math.min(0.5 - (started + 1) / span, 0.4);
  const x = measure("period", {
    title: hasAxis ? `${PERIODS[span]} before the latest` : null,
    scale: { domain: [first - 0.5, 0.5], nice: false },
    axis: {
      values: Array.from({ length: 1 - first }, (_, back) => -back),
      labelExpr: "datum.value == 0 ? 'latest' : -datum.value",
      grid: false,
    },
  });
  const layer = [{
    mark: { type: "line", color, point: { color, size: 45 }, invalid: "break-paths-show-domains" },
    encoding: { x, y: measure(field, { ...y, axis: { tickCount: 3, minExtent: 36, ...y.axis } }) },
  }];
  if (start !== null && start > first - 0.5) {
    const line = guide("x", start);
    const mark = { type: "text", text: "Change starts", color: SOFT, y: 6, dx: -4, align: "right" };
    layer.push(line, { ...line, mark });
  }
  const values = periods.map((row) => ({ ...row, period: -row.months_ago / span }));
  return { spec: { data: { values }, layer }, x };
}

CHARTS.useTrend = ({ finding, lever }) => {
  const periods = rows("trends", { finding_id: finding });
  if (!periods.length) return "Too few stays to show a trend.";
  if (lever === "quantity" || lever === "price") {
    return { ...trendChart(periods, "item_cost", { title: "Its cost a stay" }, MAIN, false).spec, height: 115 };
  }
  const y = { title: "Share with it", scale: { domain: [0, 1] }, axis: { format: "%" } };
  const { spec, x } = trendChart(periods, "use", y, MAIN, false);
  for (const [masked, at, shape] of [["few had it", 0.04, "triangle-down"], ["few went without", 0.96, "triangle-up"]]) {
    const values = spec.data.values.filter((row) => row.masked === masked);
    if (!values.length) continue;
    spec.layer.push({
      data: { values },
      mark: { type: "point", shape, color: MAIN, size: 60, strokeWidth: 1.2 },
      encoding: { x, y: { datum: at, type: "quantitative" } },
    });
  }
  return { ...spec, height: 115 };
};

CHARTS.costTrend = ({ finding }) => {
  const periods = rows("trends", { finding_id: finding });
  if (!periods.length) return "";
  const ratios = periods.map((row) => row.cost_ratio ?? 1);
  const domain = [Math.min(0.8, ...ratios), Math.max(1.2, ...ratios)];
  const { spec } = trendChart(periods, "cost_ratio", { title: "Cost / expected", scale: { domain } }, SOFT, true);
  return { ...spec, layer: [...spec.layer, guide("y", 1)], height: 85 };
};

CHARTS.paths = ({ finding }) => {
  const groups = { high: "That group", low: "The others" };
  const values = rows("lagged")[finding].path.map((point) => ({
    ...point,
    group: groups[point.level],
    low: point.mean - (point.error ?? 0),
    high: point.mean + (point.error ?? 0),
  }));
  if (!values.length) return "Too few entities to draw.";
  const x = measure("period", {
    title: "Periods from the start of the change",
    scale: { nice: false },
    axis: { tickMinStep: 1, format: "d", grid: false },
  });
  const y = { title: "Mean", scale: { zero: false }, axis: { tickCount: 5 } };
  const color = {
    field: "group",
    title: null,
    scale: { domain: Object.values(groups), range: [MAIN, GREY] },
    legend: { symbolOpacity: 1 },
  };
  return {
    height: 200,
    data: { values },
    layer: [
      { mark: { type: "area", opacity: 0.18 }, encoding: { x, color, y: measure("low", y), y2: { field: "high" } } },
      { mark: { type: "line", point: true }, encoding: { x, color, y: measure("mean", y) } },
      guide("x", -0.5),
    ],
  };
};
