// Shows the view that the address names: #view/part/part?service=name.

const TITLE = document.title;
const TABS = {
  practice: "practices",
  changes: "practices",
  examined: "practices",
  item: "practices",
  drg: "drgs",
  initiative: "savings",
  provider: "who",
  facility: "who",
  service: "who",
  everyone: "who",
};
// Views whose figures cannot be split by service or facility.
const WHOLE_VIEWS = ["time", "data", "item", "examined", "changes"];
const SCOPES = ENTITIES.filter(({ level }) => level !== "provider");

function addressParts(path) {
  try {
    return path.split("/").map(decodeURIComponent);
  } catch {
    return ["unreadable"];
  }
}

function viewOf(name, rest) {
  if (name === "overview" && scope) return entityPage(scope);
  const written = [...document.querySelectorAll("main > section:not(#view)")].find(({ id }) => id === name);
  return written ?? (Object.hasOwn(VIEWS, name) && VIEWS[name](...rest));
}

function show() {
  const [path, query] = location.hash.slice(1).split("?");
  const [name, ...rest] = addressParts(path || "overview");
  const asked = new URLSearchParams(query);
  scope = SCOPES.find(({ level, label }) => asked.get(level) === label) ?? null;

  let view = viewOf(name, rest) || [
    make("h1", "This report has no such page"),
    lead(
      "The link may be to another run, or to something with too few stays to show. ",
      link("Go to the overview.", "overview"),
    ),
  ];
  if (Array.isArray(view)) {
    byId("view").replaceChildren(make("div", view));
    view = byId("view");
  }
  for (const section of document.querySelectorAll("main > section")) section.hidden = section !== view;

  const widen = make("a.widen", { href: `#${path || "overview"}` }, "Show the whole system");
  const words = WHOLE_VIEWS.includes(name)
    ? "This view is for the whole system, and cannot be narrowed to "
    : "Narrowed to ";
  byId("narrowed").hidden = !scope;
  byId("narrowed").replaceChildren(...(scope ? [words, make("b", scope.label), ". ", widen] : []));
  keepScope(document);
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash.split("?")[0] === `#${TABS[name] ?? name}` ? "page" : null;
  }
  if (byId("search")) {
    byId("scope").value = scopeQuery(scope);
    byId("search").value = name === "search" ? (rest[0] ?? "") : "";
  }
  document.title =
    name === "overview" && !scope ? TITLE : `${view.querySelector("h1").firstChild.textContent} · ${TITLE}`;
  drawCharts();
}

function setUpControls() {
  const group = (level) => {
    const options = SCOPES.filter((entity) => entity.level === level)
      .sort((one, other) => one.label.localeCompare(other.label, "en", { numeric: true }))
      .map((entity) => make("option", { value: scopeQuery(entity) }, entity.label));
    return options.length > 1 ? [make("optgroup", { label: capital(WORDS.plurals[level]) }, options)] : [];
  };
  const choice = byId("scope");
  choice.append(make("option", { value: "" }, "The whole system"), ...group("service"), ...group("facility"));
  choice.hidden = choice.length < 2;
  choice.onchange = () => {
    const path = location.hash.split("?")[0];
    location.hash = (!path || /^#(service|facility)\//.test(path) ? "#overview" : path) + choice.value;
  };
  // One search is one step of the history, however many keys it took.
  byId("search").oninput = ({ target }) => {
    const record = location.hash.startsWith("#search") ? "replaceState" : "pushState";
    history[record](null, "", address("search", target.value) + scopeQuery(scope));
    show();
  };
}

document.body.classList.add("is-scripted");
if (byId("search")) setUpControls();
addEventListener("resize", drawCharts);
// A view is made anew each time, so the browser cannot itself go Back to where the reader was in it.
history.scrollRestoration = "manual";
addEventListener("click", () => history.replaceState({ top: scrollY }, ""));
addEventListener("hashchange", () => {
  const from = document.activeElement;
  show();
  const choice = from.closest(".choices") && !history.state && document.querySelector("#view .choices [aria-current]");
  if (choice) return choice.focus({ preventScroll: true });
  if (!from.matches("select")) document.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, history.state?.top ?? 0);
});
show();
