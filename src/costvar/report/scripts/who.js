// Whose whole stays differ from what their patients predict.

const { tones: TONES } = WORDS;
const MEASURE_WORDS = {
  cost: { title: "Cost", high: "Dearer than expected", low: "Cheaper than expected", unit: "" },
  days: { title: "Length of stay", high: "Longer than expected", low: "Shorter than expected", unit: " days" },
};
const PEERS = {
  provider: "Providers are compared with colleagues at the same facility.",
  facility: "Facilities are compared with each other.",
  service: "A service is compared with other services that treat the same DRG family. Most have theirs to themselves.",
};
const WAGES = "Wages and accounting differ between facilities, so a difference in cost need not reflect care.";

const excessWords = ({ excess, measure: what }) => `${signed(amount(excess))}${MEASURE_WORDS[what].unit}`;

function differenceTable(items, title, nameOf, most, range = ranges(items)) {
  return table(
    [
      ["name", title],
      ["plot", ""],
      ["figure", "Difference"],
      ["figure", "In all"],
    ],
    items,
    (item) => [nameOf(item), range(item, TONES[item.side]), gapCell(item, TONES[item.side]), excessWords(item)],
    { most },
  );
}

// The furthest on each side, first.
function bothSides(items, what, nameOf) {
  const range = ranges(items);
  return make(
    "div.grid",
    ["high", "low"].map((side) => {
      const found = items.filter((item) => item.side === side);
      const title = `${MEASURE_WORDS[what][side]} (${number(found.length)})`;
      if (side === "low") found.reverse();
      return make(
        "div",
        found.length
          ? differenceTable(found, title, nameOf, 6, range)
          : note(`None is clearly ${MEASURE_WORDS[what][side].toLowerCase()}.`),
      );
    }),
  );
}

const whoAndWhere = (item) => [entityLink(ENTITIES[item.entity]), item.family !== null && small(item.family_name)];

function levelCard(level, what) {
  const own = DATA.differences.filter(
    (item) => item.measure === what && ENTITIES[item.entity].level === level && isInScope(ENTITIES[item.entity]),
  );
  const wholes = own.filter(({ family }) => family === null);
  const clear = wholes.filter(({ side }) => side !== "none");
  const parts = own.filter(({ family }) => family !== null);
  const tooSmall = DATA.totals.small_entities?.filter((each) => each === level).length;
  const names = WORDS.plurals[level];
  if (!tooSmall && !ENTITIES.some((entity) => entity.level === level)) {
    return card(capital(names), empty(`The input names no ${names}, so none is compared.`));
  }
  const differ = `${clear.length ? number(clear.length) : "None"} of ${counted(wholes.length, level)}`;
  const finding = wholes.length
    ? `${differ} clearly ${clear.length > 1 ? "differ" : "differs"} over all their stays. `
    : `None has both peers and 11 or more stays with a known ${MEASURE_WORDS[what].title.toLowerCase()}. `;
  return card(
    capital(names),
    make("p", finding, PEERS[level], " ", level === "facility" && what === "cost" && WAGES),
    clear.length > 0 && bothSides(clear, what, whoAndWhere),
    parts.length > 0 && [make("h3", "Within one DRG family"), bothSides(parts, what, whoAndWhere)],
    note(
      link(`All ${names}`, "everyone", level),
      tooSmall > 0 && !scope && `. Not compared: ${counted(tooSmall, level)} with fewer than 11 stays.`,
    ),
  );
}

VIEWS.who = (what = "cost") => {
  if (!Object.hasOwn(MEASURE_WORDS, what)) return null;
  const levels = Object.keys(PEERS).sort(
    (one, other) => ENTITIES.some(({ level }) => level === other) - ENTITIES.some(({ level }) => level === one),
  );
  return [
    make("h1", "Who differs"),
    lead(
      `Whole stays over ${WHOLE_PERIOD}, against what the patients' state on admission predicts. Chance is allowed for, so a few `,
      "stays make nobody stand out. A difference is a reason to ask, not a verdict on care. Open a name for what they do differently. ",
      scope && "Figures are for all their stays, here and elsewhere.",
    ),
    choices(["Cost", "who", "cost"], ["Length of stay", "who", "days"]),
    levels.map((level) => levelCard(level, what)),
    DATA.totals.differences > DATA.limits.differences &&
      note(
        `Within DRG families, this page has the ${number(DATA.limits.differences)} largest differences. The table variation has all.`,
      ),
  ];
};

const wholeOf = ({ entity }, what) =>
  DATA.differences.find((item) => item.entity === entity && item.family === null && item.measure === what);

function entityTable(entities, most) {
  const heads = [
    ["name", capital(entities[0].level)],
    ["figure", "Cost"],
    ["figure", "Days"],
    ["figure", "At stake"],
  ];
  const cell = (whole) => (whole ? make(`b.${TONES[whole.side]}`, gap(whole.ratio)) : "–");
  const ordered = entities.toSorted((one, other) => other.money - one.money);
  return [
    table(
      PRACTICES.length ? heads : heads.slice(0, 3),
      ordered,
      (entity) =>
        [entityLink(entity), cell(wholeOf(entity, "cost")), cell(wholeOf(entity, "days")), amount(entity.money)].slice(
          0,
          PRACTICES.length ? 4 : 3,
        ),
      { most, style: "plain" },
    ),
    note("Against expected, for all their stays. Orange is clearly more, and blue clearly less."),
  ];
}

VIEWS.everyone = (level) => {
  if (!Object.hasOwn(PEERS, level)) return null;
  const entities = ENTITIES.filter((entity) => entity.level === level && isInScope(entity));
  return [
    heading(link("Who differs", "who"), `All ${WORDS.plurals[level]}`),
    card(null, entities.length ? entityTable(entities, 200) : empty("None has 11 or more stays here.")),
  ];
};
