// Looking up a name, and what was concluded of one drug, supply, test or diagnosis.

const KINDS = {
  medication: "Medication",
  procedure: "Procedure or test",
  order_set: "Order set",
  diagnosis: "Diagnosis",
  supply: "Supply",
};

let itemsByName = null;

function allItems() {
  if (!itemsByName) {
    itemsByName = new Map();
    for (const row of rows("items")) itemsByName.set(row.name, [...(itemsByName.get(row.name) ?? []), row]);
  }
  return itemsByName;
}

const practiceOf = (finding) => PRACTICES[finding.practice];
const costCell = ({ excess, low, high }) =>
  excess !== null && [signed(amount(excess)), low !== high && small(between(low, high))];

// Comparing a provider's stays with each other cannot show what changed for all of them at once.
const changeOverTime = (name) =>
  DATA.lagged.some((found) => found.feature_names.some((each) => each.toLowerCase() === name.toLowerCase())) && [
    "But an outcome changed over time for a group that differed in its use. ",
    link("See Over time.", "time"),
  ];

function itemCells([name, findings]) {
  const [best] = findings;
  const practice = findings.map(practiceOf).find(Boolean);
  return [
    [link(name, "item", name), small(KINDS[best.domain])],
    practice
      ? ["Part of the practice ", practiceLink(practice)]
      : [CONCLUSIONS[best.conclusion][0], small(best.evidence), small(changeOverTime(name))],
  ];
}

VIEWS.search = (text = "") => {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (name) => words.length > 0 && words.every((word) => name.toLowerCase().includes(word));
  const practices = (scope ? usesOf(scope) : allPractices()).filter(({ practice }) =>
    matches(PRACTICES[practice].name),
  );
  const initiatives = INITIATIVES.filter(({ name }) => matches(name));
  const entities = ENTITIES.filter(({ label }) => matches(label));
  const drgs = DRGS.filter((drg) => matches(drgTitle(drg)) && isInScope(drg));
  const items = [...allItems()].filter(([name]) => matches(name));
  const entityCells = (entity) => [
    [entityLink(entity), small(capital(entity.level))],
    PRACTICES.length > 0 && amount(entity.money),
  ];
  const found = [
    practices.length > 0 && card("Practices", practiceTable(practices, 8)),
    initiatives.length > 0 &&
      card(
        "Initiatives",
        initiatives.map((each) => make("p", initiativeLink(each), statusTag(each))),
      ),
    entities.length > 0 &&
      card(
        "Services, facilities and providers",
        table(
          [
            ["name", "Name"],
            ["figure", PRACTICES.length ? "At stake" : ""],
          ],
          entities,
          entityCells,
          { most: 8 },
        ),
      ),
    drgs.length > 0 && card("DRGs", drgTable(drgs, 8)),
    items.length > 0 &&
      card(
        "Drugs, supplies, tests and diagnoses",
        table(
          [
            ["name", "Name"],
            ["text", "Conclusion"],
          ],
          items,
          itemCells,
        ),
      ),
  ].filter(Boolean);
  return [
    make("h1", words.length ? `Results for “${text.trim()}”` : "Look up a name"),
    found.length
      ? found
      : make(
          "p.card.empty",
          words.length
            ? `Nothing${scope ? ` in ${scope.label}` : ""} has that name. `
            : "Type a drug, supply, test, DRG, service or facility. ",
          "Names are spelled as in the input. Diagnoses and providers with fewer than 11 stays are not listed.",
        ),
    DATA.totals.items > DATA.limits.items &&
      note(`This page has room for ${number(DATA.limits.items)} items. The table opportunities has all.`),
  ];
};

VIEWS.item = (name) => {
  const findings = allItems().get(name);
  if (!findings) return null;
  const cells = (finding) => [
    [
      make("b", CONCLUSIONS[finding.conclusion][0]),
      finding.families !== null && small(`In ${counted(finding.families, "DRG family")}`),
    ],
    [
      finding.evidence ?? CONCLUSIONS[finding.conclusion][1],
      practiceOf(finding) && [" See ", practiceLink(practiceOf(finding)), "."],
      finding.family !== null && small(`The figures are for ${finding.family}.`),
      finding.needs && small(`What would settle it: ${finding.needs}.`),
    ],
    costCell(finding),
  ];
  return [
    heading(KINDS[findings[0].domain], name),
    lead(
      "It is judged in each DRG family that has it, by comparing stays with it and like stays without it. ",
      changeOverTime(name),
    ),
    card(
      null,
      table(
        [
          ["name", "Conclusion"],
          ["text", "Why"],
          ["figure", findings.some(({ excess }) => excess !== null) ? "Cost a stay" : ""],
        ],
        findings,
        cells,
      ),
    ),
  ];
};

VIEWS.examined = (conclusion) => {
  if (!Object.hasOwn(CONCLUSIONS, conclusion)) return null;
  const [title, meaning] = CONCLUSIONS[conclusion];
  const findings = [...allItems().values()].flat().filter((finding) => finding.conclusion === conclusion);
  const firsts = findings
    .filter((finding, at) => finding.name !== findings[at - 1]?.name)
    .sort((one, other) => (one.excess === null) - (other.excess === null));
  const hasOneReason = firsts.every(({ evidence: why }) => why === firsts[0].evidence);
  const cells = (finding) => [
    [link(finding.name, "item", finding.name), small(finding.family)],
    !hasOneReason && finding.evidence,
    costCell(finding),
  ];
  return [
    heading([link("Practices", "practices"), " · Examined, and not counted as savings"], title),
    lead(meaning, " A row is for the DRG family that it names. Open an item for what was concluded in the others."),
    card(
      null,
      firsts.length
        ? table(
            [
              ["name", "Item"],
              ["text", hasOneReason ? "" : "Why"],
              ["figure", "Cost a stay"],
            ],
            firsts,
            cells,
            { most: 25 },
          )
        : empty("Nothing was judged so."),
    ),
  ];
};
