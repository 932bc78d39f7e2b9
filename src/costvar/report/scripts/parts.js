// What views are built from. page/parts.html makes the same markup.

const note = (...words) => make("p.note", words);
const empty = (...words) => make("p.empty", words);
const small = (...words) => make("small", words);
const lead = (...words) => make("p.lead", words);
const tag = (text, tone = "none") => [" ", make(`span.tag.${tone}`, text)];
const card = (title, ...content) => make("div.card", title && make("h2", title), content);
const columns = (...sides) =>
  make(
    "div.grid",
    sides.map((side) => make("div", side)),
  );
const heading = (above, ...title) => [make("p.eyebrow", above), make("h1", title)];
const tile = (title, figure, ...words) => make("div.card", make("h2", title), make("p.big", figure), make("p", words));
const tiles = (...each) => make("div.figures", each);
const facts = (...pairs) =>
  make(
    "dl",
    pairs.filter((pair) => pair?.[1]).map(([term, text]) => [make("dt", term), make("dd", text)]),
  );

// Links to the forms that one view can take: each is its words, and then its address.
function choices(...each) {
  const here = location.hash.split("?")[0];
  const links = each.map(([text, ...parts]) => link(text, ...parts));
  (links.find((one) => one.getAttribute("href") === here) ?? links[0]).ariaCurrent = "true";
  return make("div.choices", links);
}

// Lists that the reader has opened in full, so that Back finds them so.
const opened = new Set();

// Each of `heads` is a column's class and title. A row's first cell spans the null ones that follow it.
// Past `most` rows, the rest are a press away.
function table(heads, items, cellsOf, { most = 15, style = "rows" } = {}) {
  const row = (item) => {
    const cells = cellsOf(item);
    const colspan = Math.max(
      cells.findIndex((cell, at) => at && cell !== null),
      1,
    );
    return make(
      "tr",
      cells.map((cell, at) =>
        at
          ? at >= colspan && make(`td.${heads[at][0]}`, { "data-label": heads[at][1] }, cell)
          : make(`td.${heads[0][0]}`, { colspan }, cell),
      ),
    );
  };
  const key = `${location.hash} ${heads} ${items.length} ${JSON.stringify(items[0])}`;
  const shown = opened.has(key) || items.length <= most + 2 ? items.length : most;
  const body = make("tbody", items.slice(0, shown).map(row));
  const whole = make(
    `table.${style}`,
    make(
      "thead",
      make(
        "tr",
        heads.map(([kind, title]) => make(`th.${kind}`, title)),
      ),
    ),
    body,
  );
  if (shown === items.length) return whole;
  const printed = `The first ${most} of ${number(items.length)}.`;
  const more = make("button.more", { "data-printed": printed }, make("span", `Show all ${number(items.length)}`));
  more.onclick = () => {
    opened.add(key);
    for (const item of items.slice(most)) body.append(row(item));
    keepScope(body);
    body.rows[most].querySelector("a")?.focus({ preventScroll: true });
    more.remove();
  };
  return [whole, more];
}

const largest = (items, field) => items.reduce((most, item) => Math.max(most, item[field] ?? 0), 0);
const placed = (name, left, width) =>
  make(name, { style: `left: ${left * 100}%${width === undefined ? "" : `; width: ${width * 100}%`}` });

// An amount, with its interval if it has one.
function bar(value, widest, low = null, high = null) {
  if (!(value > 0)) return "";
  const range = low !== null && placed("u", low / widest, (high - low) / widest);
  return make("span.bar", { "aria-hidden": true }, placed("i", 0, value / widest), range);
}

// An amount to the right of a line at zero, or a loss to its left.
function gainOrLoss(value, widest) {
  const width = Math.abs(value) / (widest || 1) / 2;
  const drawn = value < 0 ? placed("i.loss", 0.5 - width, width) : placed("i", 0.5, width);
  return make("span.gap", { "aria-hidden": true }, make("s"), drawn);
}

// A function that draws a ratio and its interval beside a line at 1, on one scale for all of `items`.
function ranges(items) {
  const least = items.reduce((low, item) => Math.min(low, item.low ?? 1), 0.9);
  const width = Math.max(1.1, largest(items, "high")) - least;
  return ({ ratio, low, high }, tone) =>
    ratio !== null &&
    make(
      `span.range.${tone}`,
      { "aria-hidden": true },
      placed("s", (1 - least) / width),
      placed("u", (low - least) / width, (high - low) / width),
      placed("i", (ratio - least) / width),
    );
}

const gapCell = ({ ratio, low, high }, tone) =>
  ratio !== null && [make(`b.${tone}`, gap(ratio)), small(between(low, high, gap))];
const entityLink = (entity) => link(entity.label, entity.level, entity.label);

// Every link keeps the reader in the service or facility that they chose.
function keepScope(within) {
  for (const anchor of within.querySelectorAll("a[href^='#']:not(.widen)")) {
    const path = anchor.getAttribute("href").split("?")[0];
    const leaves = /^#(service|facility)\//.test(path);
    anchor.setAttribute("href", path + (leaves ? "" : scopeQuery(scope)));
  }
}

const scopeQuery = (entity) => (entity ? `?${new URLSearchParams({ [entity.level]: entity.label })}` : "");
