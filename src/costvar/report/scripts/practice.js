// One practice: its money, who differs, its trend, its outcomes and its evidence.

const MEASURES = { use: "Use", quantity: "Amount used", product: "Cost of the product", price: "Price" };

const theChoice = ({ lever, main_item: item }) => ({ quantity: "an extra average amount", product: item }[lever] ?? "it");
const levelOf = (practice) => (practice.attributed_to === "facility" ? "facility" : "provider");
const usesAt = (practice, level) => rows("uses", { practice: practice.practice }).filter(({ entity }) => ENTITIES[entity].level === level);

function leftOut(practice, level) {
  const [{ few = 0, cut = 0, money, unnamed_money: unnamed } = {}] = rows("left_out", { practice: practice.practice, level });
  const who = [few && `${counted(few, level)} with fewer than 11 stays`, cut && `${counted(cut, level)} for whom this page had no room`];
  return [
    few + cut > 0 && `Not listed: ${who.filter(Boolean).join(", and ")}, with ${money ? amount(money) : "nothing"} at stake. `,
    unnamed > 0 && `Another ${amount(unnamed)} is in stays that name no ${level}. `,
  ];
}

function whoDiffers(practice) {
  const level = levelOf(practice);
  const sign = practice.side_of_concern === "low" ? -1 : 1;
  const uses = usesAt(practice, level)
    .filter(({ entity }) => scope?.level === level || isInScope(ENTITIES[entity]))
    .sort((one, other) => sign * (other.ratio - one.ratio) || other.money - one.money);
  const range = ranges(uses);
  const more = { product: ["a dearer product", "a cheaper product"], price: ["a higher price", "a lower price"] }[practice.lever]
    ?? ["more", "less"];
  const words = more[sign < 0 ? 1 : 0];
  const heads = [["name", capital(level)], ["plot", ""], ["figure", "Against peers"], ["figure", "At stake"]];
  const cells = (use) => [
    [
      entityLink(ENTITIES[use.entity]),
      practice.cheaper_is_worse && use.tone === "concern" && tag("Risk of worse outcomes", "concern"),
      use.price !== null && small(`Pays ${number(use.price)} a unit`),
    ],
    range(use, use.tone),
    gapCell(use, use.tone),
    use.money ? amount(use.money) : "–",
  ];
  return card(
    `${MEASURES[practice.lever]} by ${level}`,
    uses.length ? table(heads, uses, cells, { most: 14 }) : empty(`No ${level}${scope ? " here" : ""} had 11 or more of these stays.`),
    note(
      `Compared over ${WHOLE_PERIOD}, allowing for their patients and for chance. The upright line is the peers' average. `,
      `Orange is clearly ${words}, which `,
      practice.cheaper_is_worse ? "went with worse outcomes. " : "costs more. ",
      scope && "Figures are for all their stays, here and elsewhere. ",
    ),
    note(leftOut(practice, level)),
  );
}

const stakesAt = (practice, level) => usesAt(practice, level).filter(({ money }) => money);
const partsOf = (practice) => rows("parts", { practice: practice.practice });

function whereItIs(practice, level) {
  const uses = stakesAt(practice, level);
  const widest = largest(uses, "money");
  return uses.length > 1 && level !== levelOf(practice) && card(
    `By ${level}`,
    table([["name", capital(level)], ["plot", ""], ["figure", "At stake"]], uses, (use) => (
      [entityLink(ENTITIES[use.entity]), bar(use.money, widest), amount(use.money)]
    ), { most: 5 }),
    note(leftOut(practice, level)),
  );
}

function byFamily(practice) {
  const parts = partsOf(practice);
  const widest = largest(parts, "money");
  return parts.length + practice.small_families > 1 && card(
    "By DRG family",
    table([["name", "Family"], ["plot", ""], ["figure", "At stake"]], parts, (part) => (
      [familyLink(part.family, part.name), bar(part.money, widest), part.money ? amount(part.money) : "–"]
    ), { most: 5 }),
    practice.small_families && note(
      `Not listed: ${counted(practice.small_families, "family")} with fewer than 11 stays, `,
      `with ${practice.small_families_money ? amount(practice.small_families_money) : "nothing"} at stake.`,
    ),
  );
}

function trend(practice) {
  const { lever } = practice;
  const title = { quantity: "Units a stay", price: "Price a unit", product: `Share of stays with ${practice.main_item}` }[lever]
    ?? "Share of stays with it";
  const series = trendOf(practice);
  const blank = series?.values.filter(({ value }) => value === null).length;
  const isShare = lever === "use" || lever === "product";
  const why = `fewer than 11 stays had it${isShare ? ", or went without" : lever === "quantity" ? " on a cost line" : ""}`;
  if (!DATA.sought.has_dates) return card("Trend", empty("The input has no dates, so there is no trend."));
  if (!series || blank === series.values.length) return card("Trend", empty(`There is no trend to show: in each year, ${why}.`));
  return card(
    title,
    chart("trend", `${title}, over time`, { practice: practice.practice }),
    note(
      `In its DRG families${scope?.level === "facility" ? ` at ${scope.label}` : scope ? ", in all services" : ""}. `,
      blank > 0 && `${blank} of ${counted(series.values.length, SPANS[series.span])} ${blank > 1 ? "are" : "is"} blank, because ${why}.`,
    ),
  );
}

const findingTag = (finding) => ({ higher: tag("Higher", "concern"), lower: tag("Lower", "good") }[finding] ?? small(capital(finding)));

function outcomes(practice) {
  if (practice.lever === "price") return null;
  const cells = ([key, title]) => {
    const [factor, unit] = key === "days" ? [1, "days"] : [100, "per 100"];
    const [difference, low, high] = ["difference", "low", "high"].map((part) => practice[`${key}_${part}`]);
    const word = (value) => signed(number(Number((value * factor).toPrecision(2))));
    const size = difference !== null && [`${word(difference)} ${unit}`, small(between(low, high, word))];
    return [title, size, findingTag(practice[`${key}_finding`] ?? "too few events to tell")];
  };
  return card(
    "Quality beside cost",
    table([["name", `Stays with ${theChoice(practice)}, against like stays`], ["figure", "Difference"], ["figure", "Finding"]],
      Object.entries(WORDS.outcomes), cells, { style: "plain" }),
    note(practice.main_family && `In ${practice.main_family}. `, "No clear difference is not proof of safety: read the ranges."),
  );
}

function evidence(practice) {
  const cost = (value) => signed(amount(value));
  const largestFirst = practice.categories?.toSorted((one, other) => Math.abs(other.cost) - Math.abs(one.cost));
  const [parts, services] = [partsOf(practice), stakesAt(practice, "service")];
  return card("Evidence", make("p", practice.evidence, " ", practice.band !== null && WORDS.chance[practice.band]), facts(
    ["Compared with", practice.comparator],
    practice.following_cost && ["Of the cost a stay", `${cost(practice.own_cost)} is the item, and ${cost(practice.following_cost)} what follows it`],
    Math.abs(practice.cost_through_days) * 5 > Math.abs(practice.excess) && ["Through length of stay", cost(practice.cost_through_days)],
    ["Mainly in", largestFirst?.slice(0, 6).map((part) => `${part.name} ${cost(part.cost)}`).join("; ")],
    practice.exposed_stays && ["Rests on", `${capital(about(practice.exposed_stays))} stays with it, of ${about(practice.stays)}`],
    practice.attributed_to && ["Whose choice", `The ${practice.attributed_to}`],
    parts.length === 1 && !practice.small_families && ["DRG family", familyLink(parts[0].family, parts[0].name)],
    services.length === 1 && ["Service", entityLink(ENTITIES[services[0].entity])],
    ["Owner", practice.owner],
    ["In the workbook", make("code", practice.id)],
  ));
}

function whyNoSaving(practice) {
  if (!practice.is_practice) return "This is no longer a practice. It is followed because reviewers accepted it.";
  if (practice.verdict === "rejected") return `Reviewers rejected it, so its ${amount(practice.money_before_review)} is left out of the total.`;
  return `No saving is counted: in ${YEAR}, nobody was on the costly side.`;
}

function harmWarning(practice) {
  const costsLess = practice.excess < 0;
  const worse = Object.entries(WORDS.outcomes).slice(1)
    .filter(([key]) => practice[`${key}_finding`] === (costsLess ? "higher" : "lower"))
    .map(([, title]) => title.toLowerCase());
  return make(
    "p.card.warning",
    make("b", "This is no saving. "),
    `Stays ${costsLess ? "with" : "without"} ${theChoice(practice)} cost less, but had `,
    worse.length ? `more ${worse.join(" and ")}.` : "worse outcomes.",
  );
}

function practiceTiles(practice) {
  const [here] = scope ? rows("uses", { practice: practice.practice, entity: scope.entity }) : [];
  const prices = usesAt(practice, "facility").filter(({ price }) => price !== null).sort((one, other) => other.price - one.price);
  const price = (title, use) => tile(title, number(use.price), `a unit, at ${ENTITIES[use.entity].label}`);
  return tiles(
    scope && practice.money && tile(`At stake in ${scope.label}`, here ? amount(here.money) : "Not shown", !here && "It has fewer than 11 of these stays."),
    practice.money && tile(scope ? "At stake in all" : "At stake", amount(practice.money), `Likely ${between(practice.low, practice.high)}, in ${YEAR}`),
    practice.money && practice.variable_money !== null
      && tile("Variable part", amount(practice.variable_money), "Only this stops with the practice"),
    prices.length > 1 ? [price("Highest price", prices[0]), price("Lowest price", prices.at(-1))] : practice.excess !== null && tile(
      "Cost a stay",
      signed(amount(practice.excess)),
      practice.lever === "price" ? "At the dearer facilities" : `For a stay with ${theChoice(practice)}`,
      practice.main_family && `, in ${practice.main_family}`,
      practice.excess_low !== practice.excess_high && `. Likely ${between(practice.excess_low, practice.excess_high)}`,
    ),
  );
}

VIEWS.practice = (id) => {
  const practice = PRACTICES.find((each) => each.id === id);
  if (!practice) return null;
  const top = [
    heading([link("Practices", "practices"), ` · ${WORDS.levers[practice.lever]} · ${practice.family}`], practice.name, practiceTags(practice)),
    practice.cheaper_is_worse ? harmWarning(practice) : !practice.money && lead(whyNoSaving(practice)),
  ];
  if (!practice.is_practice) return [top, columns(trend(practice), practice.evidence && evidence(practice))];
  const places = ["service", "facility"].map((level) => whereItIs(practice, level));
  return [
    top,
    practiceTiles(practice),
    columns([whoDiffers(practice), places], [evidence(practice), trend(practice), outcomes(practice), byFamily(practice)]),
  ];
};
