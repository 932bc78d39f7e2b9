// The three panels of the paper's Figure 2, for the DRG in `data-drg`.

CHARTS.calibration = ({ drg }) => {
  const [points] = rows("calibration", { drg: Number(drg) });
  if (!points) return "Too few stays differ in cost to draw.";
  const [spline] = rows("splines", { drg: Number(drg) });
  const unzip = (lists) =>
    lists.predicted.map((predicted, at) => ({ predicted, observed: lists.observed[at], width: lists.width?.[at] }));
  const values = unzip(points).map((point) => ({
    ...point,
    tip: `Predicted ${number(point.predicted)} times the average stay's cost, and cost about ${number(point.observed)}.`,
  }));
  const span = (list) => [Math.min(...list) / 1.08, Math.max(...list) * 1.08];
  const axis = (field, title, domain) => {
    const steps = domain[1] / domain[0] > 12 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
    const ticks = [0.01, 0.1, 1, 10, 100].flatMap((power) => steps.map((step) => step * power));
    return measure(field, {
      title,
      scale: { type: "log", domain, nice: false },
      axis: { values: ticks, format: "~g" },
    });
  };
  const across = span(points.predicted);
  const x = axis("predicted", "Predicted cost (log scale)", across);
  const y = axis("observed", "Observed cost (log scale)", span([...points.observed, ...points.predicted]));
  const curve = (data, mark) => ({
    data: { values: data },
    mark: { type: "line", clip: true, ...mark },
    encoding: { x, y },
  });
  const color = measure("width", {
    title: "Width of the interval",
    scale: { scheme: "viridis" },
    legend: { tickCount: 3 },
  });
  return {
    height: 230,
    layer: [
      { data: { values }, mark: { type: "circle", size: 38, opacity: 0.8 }, encoding: { x, y, color } },
      curve(
        across.map((at) => ({ predicted: at, observed: at })),
        { color: SOFT, strokeDash: [4, 3], strokeWidth: 1 },
      ),
      ...(spline ? [curve(unzip(spline), { color: WARM, strokeWidth: 2.5 })] : []),
    ],
  };
};

const SHADES = ["#1f77c4", "#6a78c0", "#9d6bab", "#c9528a", "#e32653"];
const LEVELS = [", low or absent", ", fairly low", ", middling", ", fairly high", ", high or present"];
const SWARM_ROW = 46;

const effectWords = (value, scale) =>
  `${scale === "cost" ? signed(amount(value)) : gap(Math.exp(value))} on the predicted cost`;

CHARTS.beeswarm = ({ drg, scale }, width) => {
  const features = rows("beeswarm", { drg: Number(drg) });
  if (!features.length) return "No early fact moves this DRG's predictions.";
  // Each name sits above its swarm, so that a long one has the chart's whole width.
  const values = features.flatMap(({ feature, dots: packed, step }, row) => {
    const steps = packed.map((dot) => Math.floor(dot / 6));
    return steps.map((at, dot) => {
      const shade = packed[dot] - 6 * at;
      const place = dot - steps.indexOf(at);
      const stacked = steps.lastIndexOf(at) - steps.indexOf(at);
      return {
        // Dots that were rounded to one value are spread over the step that they share.
        value: (at + (stacked ? ((place * 0.618) % 1) - 0.5 : 0)) * step,
        y: row + 0.68 + (place - stacked / 2) * Math.min(0.08, 0.46 / (stacked || 1)),
        shade: shade === 5 ? "Category or unknown" : String(shade),
        tip: `${feature}${LEVELS[shade] ?? ""}: ${effectWords(at * step, scale)}.`,
      };
    });
  });
  const y = measure("y", { axis: null, scale: { domain: [features.length, 0], nice: false } });
  const color = {
    field: "shade",
    title: null,
    scale: { domain: ["0", "1", "2", "3", "4", "Category or unknown"], range: [...SHADES, GREY] },
    legend: {
      values: ["0", "4", "Category or unknown"],
      labelExpr: "datum.value == '0' ? 'Low or absent' : datum.value == '4' ? 'High or present' : 'Other'",
    },
  };
  const title = `Effect on predicted ${scale} (SHAP value)`;
  return {
    height: features.length * SWARM_ROW,
    layer: [
      { ...guide("x", 0), mark: { type: "rule", color: "#dde3e7" } },
      {
        data: { values },
        mark: { type: "circle", size: 18, opacity: 0.8 },
        encoding: { x: measure("value", { title, axis: { tickCount: 5, grid: false } }), y, color },
      },
      {
        data: { values: features.map(({ feature }, row) => ({ feature, y: row + 0.22 })) },
        mark: { type: "text", x: 0, align: "left", color: INK, fontSize: 12, limit: width - 15 },
        encoding: { y, text: { field: "feature" } },
      },
    ],
  };
};

CHARTS.fifths = ({ drg }) => {
  const series = { upper: "Upper end", lower: "Lower end", width: "Width" };
  const values = rows("fifths", { drg: Number(drg) }).flatMap((row) =>
    Object.entries(series).map(([key, name]) => ({
      fifth: row.fifth,
      name,
      tip: `Fifth ${row.fifth} of 5. ${name} of the range: ${number(row[key])} times the average stay's cost.`,
      mean: row[key],
      low: row[key] - row[`${key}_error`],
      high: row[key] + row[`${key}_error`],
    })),
  );
  if (!values.length) return "Under 11 stays tested the prediction in one of the fifths, so they are not shown.";
  const x = {
    field: "fifth",
    type: "ordinal",
    title: "Fifth of predicted cost, lowest to highest",
    axis: { labelAngle: 0 },
  };
  const y = { title: "Cost", axis: { tickCount: 4 } };
  const color = { field: "name", title: null, scale: { domain: Object.values(series), range: [INK, GREY, WARM] } };
  const cap = (field) => ({
    mark: { type: "tick", size: 12, orient: "horizontal" },
    encoding: { y: measure(field, y) },
  });
  return {
    height: 130,
    data: { values },
    encoding: { x, color },
    layer: [
      { mark: { type: "line", strokeWidth: 1.5, point: { size: 16 } }, encoding: { y: measure("mean", y) } },
      { mark: "rule", encoding: { y: measure("low", y), y2: { field: "high" } } },
      cap("low"),
      cap("high"),
    ],
  };
};
