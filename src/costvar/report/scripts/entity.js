// The page of one provider, facility or service.

function doneDifferently(entity) {
  const uses = usesOf(entity).filter(
    ({ tone, practice }) => tone !== "none" && PRACTICES[practice].verdict !== "rejected",
  );
  const range = ranges(uses);
  const heads = [
    ["name", "Practice"],
    ["plot", ""],
    ["figure", "Against peers"],
    ["figure", "At stake"],
  ];
  const list = (tone, title) => {
    const found = uses.filter((use) => use.tone === tone);
    return (
      found.length > 0 && [
        make("h3", title),
        table(
          heads,
          found,
          (use) => [
            practiceCell(PRACTICES[use.practice]),
            range(use, tone),
            gapCell(use, tone),
            use.money ? amount(use.money) : "–",
          ],
          { most: 8 },
        ),
      ]
    );
  };
  const none = PRACTICES.length
    ? "They do not clearly differ from their peers in any practice that was found."
    : (DATA.no_practices ?? "No practice was found.");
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
    if (!whole) return tile(title, "Not compared", "Too few of their stays have peers to compare with");
    const likely = `Likely ${between(whole.low, whole.high, gap)}`;
    if (whole.side !== "none")
      return tile(
        title,
        gap(whole.ratio),
        `Clearly ${MEASURE_WORDS[what][whole.side].toLowerCase()}: ${excessWords(whole)}. ${likely}`,
      );
    const isApart = whole.low > 1 || whole.high < 1;
    return tile(
      title,
      gap(whole.ratio),
      `${likely}. `,
      isApart ? "Among so many compared, that could be chance" : "No clear difference from expected",
    );
  };
  const parts = DATA.differences
    .filter((item) => item.entity === entity.entity && item.family !== null)
    .sort((one, other) => one.measure.localeCompare(other.measure) || other.excess - one.excess);
  const families = card(
    "DRG families in which they clearly differ",
    parts.length
      ? differenceTable(
          parts,
          "Family",
          (item) => [familyLink(item.family, item.family_name), small(MEASURE_WORDS[item.measure].title)],
          8,
        )
      : empty("In no single family do their cost or days clearly differ from expected."),
  );
  const isAlone = entity.level === "service" && entity.caveat !== null;
  const isPlace = entity.level !== "provider";
  const money = isPlace ? usesOf(entity).filter((use) => use.money) : [];
  const providers = ENTITIES.filter(({ level, places }) => level === "provider" && places.includes(entity.entity));
  const staff = providers.length > 0 && card("Its providers", entityTable(providers, 10));
  const initiatives = isPlace && initiativeTable(entity);
  const places = isPlace ? [] : entity.places;
  const narrow = make("a.widen", { href: `#practices${scopeQuery(entity)}` }, `Narrow every view to ${entity.label}`);
  return [
    heading([link("Who differs", "who"), ` · ${capital(entity.level)}`], entity.label),
    lead(
      `${capital(about(entity.stays))} stays in ${WHOLE_PERIOD}`,
      places.map((place, at) => [at ? ", " : ", in ", entityLink(ENTITIES[place])]),
      ". ",
      isAlone
        ? "No other service treats most of its patients, so its whole stays are compared with no one's."
        : (entity.caveat ?? PEERS[entity.level]),
      " ",
      isPlace && entity !== scope && narrow,
    ),
    tiles(
      PRACTICES.length > 0 && tile("At stake", amount(entity.money), `In ${YEAR}. It is not a budget cut`),
      entity.money &&
        entity.variable_money !== null &&
        tile("Variable part", amount(entity.variable_money), "Only this stops with the practices"),
      !isAlone && Object.entries(MEASURE_WORDS).map(wholeTile),
    ),
    columns(
      [
        (money.length > 0 || entity.level === "service") &&
          card(
            "Where the money is",
            money.length
              ? practiceTable(money, 8)
              : empty(DATA.no_practices ?? "No practice with 11 or more stays here has money at stake."),
            hiddenPractices(entity),
          ),
        isPlace ? !isAlone && [staff, families] : doneDifferently(entity),
      ],
      [
        initiatives && card("Initiatives", initiatives),
        entity.level === "facility" && doneDifferently(entity),
        !isPlace && families,
        isAlone && staff,
      ],
    ),
  ];
}

for (const level of Object.keys(PEERS)) {
  VIEWS[level] = (label) => {
    const entity = ENTITIES.find((each) => each.level === level && each.label === label);
    return entity && entityPage(entity);
  };
}
