// One practice: its money, and who differs in it.

const MEASURES = { use: "Use", quantity: "Amount used", product: "Cost of the product", price: "Price" };

const theChoice = ({ lever, main_item: item }) =>
  ({ quantity: "an extra average amount", product: item })[lever] ?? "it";
const levelOf = (practice) => (practice.attributed_to === "facility" ? "facility" : "provider");
const usesAt = (practice, level) =>
  rows("uses", { practice: practice.practice }).filter(({ entity }) => ENTITIES[entity].level === level);

function leftOut(practice, level) {
  const [{ few = 0, cut = 0, money, unnamed_money: unnamed } = {}] = rows("left_out", {
    practice: practice.practice,
    level,
  });
  const who = [
    few && `${counted(few, level)} with fewer than 11 stays`,
    cut && `${counted(cut, level)} for whom this page had no room`,
  ];
  return [
    few + cut > 0 &&
      `Not listed${scope ? ", in the whole system" : ""}: ${who.filter(Boolean).join(", and ")}, with ${money ? amount(money) : "nothing"} at stake. `,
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
  const more = { product: ["a dearer product", "a cheaper product"], price: ["a higher price", "a lower price"] }[
    practice.lever
  ] ?? ["more", "less"];
  const words = more[sign < 0 ? 1 : 0];
  const heads = [
    ["name", capital(level)],
    ["plot", ""],
    ["figure", "Against peers"],
    ["figure", practice.money ? "At stake" : ""],
  ];
  const cells = (use) => [
    [
      entityLink(ENTITIES[use.entity]),
      practice.cheaper_is_worse && use.tone === "concern" && tag("Risk of worse outcomes", "concern"),
      use.price !== null && small(`Pays ${number(use.price)} a unit`),
    ],
    range(use, use.tone),
    gapCell(use, use.tone),
    practice.money && (use.money ? amount(use.money) : "–"),
  ];
  return card(
    `${MEASURES[practice.lever]} by ${level}`,
    uses.length
      ? table(heads, uses, cells, { most: 14 })
      : empty(`No ${level}${scope ? " here" : ""} had 11 or more of these stays.`),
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
  return (
    uses.length > 1 &&
    level !== levelOf(practice) &&
    card(
      `By ${level}`,
      table(
        [
          ["name", capital(level)],
          ["plot", ""],
          ["figure", "At stake"],
        ],
        uses,
        (use) => [entityLink(ENTITIES[use.entity]), bar(use.money, widest), amount(use.money)],
        { most: 5 },
      ),
      note(leftOut(practice, level)),
    )
  );
}

function byFamily(practice) {
  const parts = partsOf(practice);
  const widest = largest(parts, "money");
  return (
    parts.length + practice.small_families > 1 &&
    card(
      "By DRG family",
      table(
        [
          ["name", "Family"],
          ["plot", ""],
          ["figure", "At stake"],
        ],
        parts,
        (part) => [familyLink(part.family, part.name), bar(part.money, widest), part.money ? amount(part.money) : "–"],
        { most: 5 },
      ),
      practice.small_families &&
        note(
          `Not listed: ${counted(practice.small_families, "family")} with fewer than 11 stays, `,
          `with ${practice.small_families_money ? amount(practice.small_families_money) : "nothing"} at stake.`,
        ),
    )
  );
}

function whyNoSaving(practice) {
  if (!practice.is_practice) return "This is no longer a practice. It is followed because reviewers accepted it.";
  if (practice.verdict === "rejected")
    return `Reviewers rejected it, so its ${amount(practice.money_before_review)} is left out of the total.`;
  return `No saving is counted: in ${YEAR}, nobody was on the costly side.`;
}

function harmWarning(practice) {
  const costsLess = practice.excess < 0;
  const worse = Object.entries(WORDS.outcomes)
    .slice(1)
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
  const prices = usesAt(practice, "facility")
    .filter(({ price }) => price !== null)
    .sort((one, other) => other.price - one.price);
  const price = (title, use) => tile(title, number(use.price), `a unit, at ${ENTITIES[use.entity].label}`);
  return tiles(
    scope &&
      practice.money &&
      tile(
        `At stake in ${scope.label}`,
        here ? amount(here.money) : "Not shown",
        !here && "It has fewer than 11 of these stays.",
      ),
    practice.money &&
      tile(
        scope ? "At stake in all" : "At stake",
        amount(practice.money),
        `Likely ${between(practice.low, practice.high)}, in ${YEAR}`,
      ),
    practice.money &&
      practice.variable_money !== null &&
      tile("Variable part", amount(practice.variable_money), "Only this stops with the practice"),
    prices.length > 1
      ? [price("Highest price", prices[0]), price("Lowest price", prices.at(-1))]
      : practice.excess !== null &&
          tile(
            "Cost a stay",
            signed(amount(practice.excess)),
            practice.lever === "price" ? "At the dearer facilities" : `For a stay with ${theChoice(practice)}`,
            practice.main_family && `, in ${practice.main_family}`,
            practice.excess_low !== practice.excess_high &&
              `. Likely ${between(practice.excess_low, practice.excess_high)}`,
          ),
  );
}

VIEWS.practice = (id) => {
  const practice = PRACTICES.find((each) => each.id === id);
  if (!practice) return null;
  const top = [
    heading(
      [link("Practices", "practices"), ` · ${WORDS.levers[practice.lever]} · ${practice.family}`],
      practice.name,
      practiceTags(practice),
    ),
    INITIATIVES.filter((each) => each.practice === practice.practice).map((each) =>
      lead(
        link(`An initiative runs from ${each.start}`, "initiative", each.id),
        each.saving === null ? "." : `. Its saving so far is ${amount(each.saving)}.`,
        statusTag(each),
      ),
    ),
    practice.cheaper_is_worse ? harmWarning(practice) : !practice.money && lead(whyNoSaving(practice)),
  ];
  if (!practice.is_practice) return [top, columns(trend(practice), practice.evidence && evidence(practice))];
  const places = ["service", "facility"].map((level) => whereItIs(practice, level));
  return [
    top,
    practiceTiles(practice),
    columns(
      [whoDiffers(practice), places],
      [evidence(practice), trend(practice), outcomes(practice), byFamily(practice)],
    ),
  ];
};
