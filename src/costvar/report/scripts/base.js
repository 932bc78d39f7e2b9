"use strict";
// The page's data, its addresses and its words. The input's text only ever becomes a text node or a
// chart's datum: never markup, and never part of a Vega expression.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("figures").textContent);
const { practices: PRACTICES, entities: ENTITIES, words: WORDS } = DATA;

// By the first part of an address, functions from its other parts to the view's elements.
const VIEWS = {};
// The service or facility that every view is narrowed to, if any.
let scope = null;

// A table's rows whose columns equal those of `wanted`.
function rows(table, wanted = {}) {
  const columns = DATA.tables[table];
  const names = Object.keys(columns);
  const cell = (name, row) => {
    const column = columns[name];
    return column.codes ? (column.words[column.codes[row]] ?? null) : column[row];
  };
  const conditions = Object.entries(wanted);
  return [...(columns[names[0]].codes ?? columns[names[0]]).keys()]
    .filter((row) => conditions.every(([name, value]) => cell(name, row) === value))
    .map((row) => Object.fromEntries(names.map((name) => [name, cell(name, row)])));
}

// An element, as in make("p.note", "Words"). A first argument that is a plain object holds attributes.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) if (value !== null) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

const address = (...parts) => `#${parts.map(encodeURIComponent).join("/")}`;
const link = (text, ...parts) => make("a", { href: address(...parts) }, text);
const isInScope = ({ places }) => !scope || places.includes(scope.entity);

// As in wording.py.
const number = (value) => (value + 0).toLocaleString("en-US", { maximumSignificantDigits: 10 }).replace("-", "−");
const signed = (text) => (/^0%?$|^\D/.test(text) ? text : `+${text}`);
const percent = (share) => `${number(Math.round(share * 100))}%`;
const gap = (ratio) => signed(percent(ratio - 1));
const decimal = (value) =>
  value
    .toFixed(2)
    .replace(/^-(0\.00)$/, "$1")
    .replace("-", "−");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const plural = (noun) => WORDS.plurals[noun] ?? (noun.endsWith("family") ? `${noun.slice(0, -1)}ies` : `${noun}s`);
const counted = (count, noun) => `${number(count)} ${count === 1 ? noun : plural(noun)}`;
const about = (count) =>
  count === null ? "under 11" : ({ 0: "none", 20: "11 to 24" }[count] ?? `about ${number(count)}`);
const between = (low, high, word = amount) => (low === null || high === null ? "" : `${word(low)} to ${word(high)}`);

function amount(value) {
  for (const [size, name] of [
    [1e9, "billion"],
    [1e6, "million"],
  ]) {
    if (Math.abs(value) >= size) return `${number(value / size)} ${name}`;
  }
  return number(Number(value.toFixed(Math.abs(value) >= 10 ? 0 : 1)));
}

const YEAR =
  DATA.headline.months === null
    ? "all stays in the input"
    : `the ${counted(DATA.headline.months, "month")} to ${DATA.headline.last_month}`;
const WHOLE_PERIOD = DATA.sought.months === null ? "the whole input" : `all ${counted(DATA.sought.months, "month")}`;
