// Who differs, and the page of one provider, facility or service.

const TONES = { high: "concern", low: "good", none: "none" };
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
  return table([["name", title], ["plot", ""], ["figure", "Difference"], ["figure", "In all"]], items, (item) => (
    [nameOf(item), range(item, TONES[item.side]), gapCell(item, TONES[item.side]), excessWords(item)]
  ), { most });
}

// The furthest on each side, first.
function bothSides(items, what, nameOf) {
  const range = ranges(items);
  return make("div.grid", ["high", "low"].map((side) => {
    const found = items.filter((item) => item.side === side);
    const title = `${MEASURE_WORDS[what][side]} (${number(found.length)})`;
    if (side === "low") found.reverse();
    return make("div", found.length ? differenceTable(found, title, nameOf, 6, range) : note(`None is clearly ${MEASURE_WORDS[what][side].toLowerCase()}.`));
  }));
}

const whoAndWhere = (item) => [entityLink(ENTITIES[item.entity]), item.family !== null && small(item.family_name)];

function levelCard(level, what) {
  const own = DATA.differences.filter((item) => (
    item.measure === what && ENTITIES[item.entity].level === level && isInScope(ENTITIES[item.entity])
  ));
  const wholes = own.filter(({ family }) => family === null);
  const clear = wholes.filter(({ side }) => side !== "none");
  const parts = own.filter(({ family }) => family !== null);
  const tooSmall = DATA.totals.small_entities?.filter((each) => each === level).length;
  const known = ENTITIES.filter((entity) => entity.level === level).length;
  const title = capital(WORDS.plurals[level]);
  if (known < 2) return card(title, empty(`The input names ${known + (tooSmall ?? 0) ? `no two ${WORDS.plurals[level]} with 11 or more stays` : `no ${WORDS.plurals[level]}`}, so none is compared.`));
  if (!wholes.length) return card(title, empty(`None${scope ? " here" : ""} has 11 or more stays with a known ${what === "days" ? "length" : "cost"} and peers to compare with.`));
  return card(
    title,
    make("p", `${clear.length ? number(clear.length) : "None"} of ${counted(wholes.length, level)} clearly ${clear.length > 1 ? "differ" : "differs"} over all their stays. `, PEERS[level], " ", level === "facility" && what === "cost" && WAGES),
    clear.length > 0 && bothSides(clear, what, whoAndWhere),
    parts.length > 0 && [make("h3", "Within one DRG family"), bothSides(parts, what, whoAndWhere)],
    note(link(`All ${WORDS.plurals[level]}`, "everyone", level), tooSmall > 0 && !scope && `. Not compared: ${counted(tooSmall, level)} with fewer than 11 stays.`),
  );
}

VIEWS.who = (what = "cost") => {
  if (!Object.hasOwn(MEASURE_WORDS, what)) return null;
  const levels = Object.keys(PEERS).sort((one, other) => (
    ENTITIES.some(({ level }) => level === other) - ENTITIES.some(({ level }) => level === one)
  ));
  return [
    make("h1", "Who differs"),
    lead(
      `Whole stays over ${WHOLE_PERIOD}, against what the patients' state on admission predicts. Chance is allowed for, so a few `,
      "stays make nobody stand out. A difference is a reason to ask, not a verdict on care. Open a name for what they do differently.",
    ),
    choices(["Cost", "who", "cost"], ["Length of stay", "who", "days"]),
    levels.map((level) => levelCard(level, what)),
    DATA.totals.differences > DATA.limits.differences
      && note(`Within DRG families, this page has the ${number(DATA.limits.differences)} largest differences. The table variation has all.`),
  ];
};

const wholeOf = ({ entity }, what) => DATA.differences.find((item) => item.entity === entity && item.family === null && item.measure === what);

function entityTable(entities, most) {
  const heads = [["name", capital(entities[0].level)], ["figure", "Cost"], ["figure", "Days"], ["figure", "At stake"]];
  const cell = (whole) => (whole ? make(`b.${TONES[whole.side]}`, gap(whole.ratio)) : "–");
  const ordered = entities.toSorted((one, other) => other.money - one.money);
  return [
    table(PRACTICES.length ? heads : heads.slice(0, 3), ordered, (entity) => (
      [entityLink(entity), cell(wholeOf(entity, "cost")), cell(wholeOf(entity, "days")), amount(entity.money)].slice(0, PRACTICES.length ? 4 : 3)
    ), { most, style: "plain" }),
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

function doneDifferently(entity) {
  const uses = usesOf(entity).filter(({ tone }) => tone !== "none");
  const range = ranges(uses);
  const heads = [["name", "Practice"], ["plot", ""], ["figure", "Against peers"], ["figure", "At stake"]];
  const list = (tone, title) => {
    const found = uses.filter((use) => use.tone === tone);
    return found.length > 0 && [make("h3", title), table(heads, found, (use) => (
      [practiceCell(PRACTICES[use.practice]), range(use, tone), gapCell(use, tone), use.money ? amount(use.money) : "–"]
    ), { most: 8 })];
  };
  const none = PRACTICES.length
    ? "They do not clearly differ from their peers in any practice that was found."
    : DATA.no_practices ?? "No practice was found.";
  return card(
    "What they do differently",
    uses.length ? [list("concern", "Worth a look"), list("good", "Where they do well")] : empty(none),
    uses.length > 0 && note("Their use, amount, product cost or price, against their peers' for like patients."),
    entity.level === "provider" && hiddenPractices(entity),
  );
}

function entityPage(entity) {
  const wholeTile = ([what, { title }]) => {
    const whole = wholeOf(entity, what);
    if (!whole) return tile(title, "Not compared", "Too few stays have peers");
    const likely = `Likely ${between(whole.low, whole.high, gap)}`;
    if (whole.side !== "none") return tile(title, gap(whole.ratio), `Clearly ${MEASURE_WORDS[what][whole.side].toLowerCase()}: ${excessWords(whole)}. ${likely}`);
    const isApart = whole.low > 1 || whole.high < 1;
    return tile(title, gap(whole.ratio), `${likely}. `, isApart ? "Among so many compared, that could be chance" : "No clear difference from expected");
  };
  const parts = DATA.differences.filter((item) => item.entity === entity.entity && item.family !== null)
    .sort((one, other) => one.measure.localeCompare(other.measure) || other.excess - one.excess);
  const families = card("DRG families in which they clearly differ", parts.length
    ? differenceTable(parts, "Family", (item) => [familyLink(item.family, item.family_name), small(MEASURE_WORDS[item.measure].title)], 8)
    : empty("In no single family do their cost or days clearly differ from expected."));
  const isAlone = entity.level === "service" && entity.caveat !== null;
  const isPlace = entity.level !== "provider";
  const money = isPlace ? usesOf(entity).filter((use) => use.money) : [];
  const providers = ENTITIES.filter(({ level, places }) => level === "provider" && places.includes(entity.entity));
  const places = isPlace ? [] : entity.places;
  const narrow = make("a.widen", { href: `#practices${scopeQuery(entity)}` }, `Narrow every view to ${entity.label}`);
  return [
    heading([link("Who differs", "who"), ` · ${capital(entity.level)}`], entity.label),
    lead(
      `${capital(about(entity.stays))} stays in ${WHOLE_PERIOD}`,
      places.map((place, at) => [at ? ", " : ", in ", entityLink(ENTITIES[place])]),
      ". ", isAlone ? "No other service treats most of its patients, so its whole stays are compared with no one's." : entity.caveat ?? PEERS[entity.level], " ", isPlace && entity !== scope && narrow,
    ),
    tiles(
      PRACTICES.length > 0 && tile("At stake", amount(entity.money), `In ${YEAR}. It is not a budget cut`),
      entity.money && entity.variable_money !== null && tile("Variable part", amount(entity.variable_money), "Only this stops with the practices"),
      !isAlone && Object.entries(MEASURE_WORDS).map(wholeTile),
    ),
    columns(
      [
        (money.length > 0 || entity.level === "service") && card(
          "Where the money is",
          money.length ? practiceTable(money, 8) : empty(DATA.no_practices ?? "No practice with 11 or more stays here has money at stake."),
          hiddenPractices(entity),
        ),
        entity.level !== "service" && doneDifferently(entity),
      ],
      [providers.length > 0 && card("Its providers", entityTable(providers, 10)), !isAlone && families],
    ),
  ];
}

for (const level of Object.keys(PEERS)) {
  VIEWS[level] = (label) => {
    const entity = ENTITIES.find((each) => each.level === level && each.label === label);
    return entity && entityPage(entity);
  };
}
