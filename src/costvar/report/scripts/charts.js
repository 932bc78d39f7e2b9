// Drawing a chart, and reading its points by touch, mouse or keyboard.

const INK = "#17252f",
  SOFT = "#55656f",
  GREY = "#93a1aa",
  MAIN = "#16607a",
  WARM = "#b84f14";

// By name, functions from a chart's data-* facts and width to a Vega-Lite spec, or to why there is none.
// A point that can be read has its words in `tip`.
const CHARTS = {};

function chart(name, label, known = {}) {
  const place = make("div.chart", { "aria-label": label });
  Object.assign(place.dataset, { chart: name, ...known });
  return place;
}

const measure = (field, more) => ({ field, type: "quantitative", ...more });
const isNarrow = (width) => width < 800;

function guide(channel, at) {
  return {
    data: { values: [{}] },
    mark: { type: "rule", color: SOFT, strokeDash: [4, 3] },
    encoding: { [channel]: { datum: at, type: "quantitative" } },
  };
}

const THEME = {
  font: getComputedStyle(document.body).fontFamily,
  background: null,
  aria: false,
  view: { stroke: null },
  axis: {
    labelColor: SOFT,
    titleColor: SOFT,
    titleFontWeight: 400,
    labelFontSize: 12,
    titleFontSize: 12,
    gridColor: "#edf0f2",
    domainColor: "#c5ced4",
    tickColor: "#c5ced4",
  },
  legend: {
    orient: "top",
    labelColor: SOFT,
    titleColor: SOFT,
    titleFontWeight: 400,
    labelFontSize: 11.5,
    titleFontSize: 11.5,
    gradientLength: 140,
    gradientThickness: 8,
    offset: 6,
    titleLimit: 300,
  },
};

let drawing = Promise.resolve();

// Charts are drawn one at a time, after the view's words are on the screen.
function drawCharts() {
  for (const place of document.querySelectorAll("section:not([hidden]) .chart")) {
    drawing = drawing
      .then(() => new Promise((resume) => setTimeout(resume)))
      .then(() => place.clientWidth && place.drawnWidth !== place.clientWidth && draw(place))
      .catch(reportError);
  }
  return drawing;
}

async function draw(place) {
  const width = place.clientWidth;
  const spec = CHARTS[place.dataset.chart](place.dataset, width);
  place.drawnWidth = width;
  if (typeof spec === "string") return place.replaceChildren(empty(spec));
  const canvas = make("div");
  const readout = make("p.readout", { "aria-live": "polite" }, "Touch a point, or use the arrow keys, to read it.");
  place.replaceChildren(canvas, readout);
  // `ast` interprets Vega's expressions, as the page's security policy forbids eval.
  const drawn = await vegaEmbed(
    canvas,
    { width, autosize: { type: "fit-x", contains: "padding" }, ...spec },
    { mode: "vega-lite", config: THEME, renderer: "svg", actions: false, ast: true, tooltip: false },
  );
  drawn.finalize();
  makeReadable(place, readout);
}

function makeReadable(place, readout) {
  const marks = place.querySelectorAll(".role-mark:is(.mark-symbol, .mark-rect) > path");
  const points = [...marks].filter((mark) => mark.__data__.datum.tip);
  let current = -1;
  const read = (at) => {
    points[current]?.classList.remove("is-read");
    current = Math.max(0, Math.min(at, points.length - 1));
    for (const element of [points[current], readout]) element.classList.add("is-read");
    readout.textContent = points[current].__data__.datum.tip;
  };
  if (!points.length) return readout.remove();
  Object.assign(place, { tabIndex: 0, role: "group" });
  place.onpointermove = place.onpointerdown = ({ clientX, clientY }) => {
    const distances = points.map((point) => {
      const { left, right, top, bottom } = point.getBoundingClientRect();
      return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
    });
    read(distances.indexOf(Math.min(...distances)));
  };
  place.onkeydown = (event) => {
    const leap = Math.ceil(points.length / 12);
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: leap, ArrowUp: -leap, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (step === undefined) return;
    event.preventDefault();
    read(current + step);
  };
}
