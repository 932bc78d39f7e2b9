// The list of practices, and what else was examined.

const isNew = (practice) => DATA.since?.changes.some((change) => change.id === practice.id && !change.is_gone);

function practiceTags(practice) {
  return [
    isNew(practice) && tag("New", "new"),
    practice.lever !== "use" && tag(capital(practice.lever)),
    practice.side_of_concern === "low" && !practice.cheaper_is_worse && tag("Use more"),
    practice.verdict && tag(capital(practice.verdict), practice.verdict),
    practice.cheaper_is_worse && tag("Cheaper care did worse", "concern"),
  ];
}

const practiceLink = (practice) => link(practice.name, "practice", practice.id);
const practiceCell = (practice) => [practiceLink(practice), practiceTags(practice), small(practice.family)];

// `items` have a `practice`'s number and its `money`: all of it, or the part in one place.
function practiceTable(items, most) {
  const widest = Math.max(largest(items, "money"), largest(items, "money_high"));
  return table(
    [
      ["name", "Practice"],
      ["plot", ""],
      ["figure", "At stake"],
    ],
    items,
    (item) => {
      const { money, money_low: low = null, money_high: high = null } = item;
      const practice = PRACTICES[item.practice];
      const none =
        practice.verdict === "rejected" && !scope
          ? [make("s", amount(practice.money_before_review)), small("Left out")]
          : small("No saving");
      const figure = money ? [make("b", amount(money)), small(between(low, high))] : none;
      return [practiceCell(practice), bar(money, widest, low, high), figure];
    },
    { most },
  );
}

const allPractices = () =>
  PRACTICES.map(({ practice, money, low, high }) => ({ practice, money, money_low: low, money_high: high }));
const usesOf = ({ entity }) => rows("uses", { entity }).sort((one, other) => other.money - one.money);

function hiddenPractices(entity) {
  return (
    entity.hidden_practices > 0 &&
    note(
      `Not listed: ${counted(entity.hidden_practices, "practice")} with ${amount(entity.hidden_money)} at stake, `,
      "in which they had fewer than 11 stays or for which this page had no room.",
    )
  );
}

const CONCLUSIONS = {
  practice: [
    "A practice",
    "Its use, amount, product or price differs between peers for like patients, and that moves cost.",
  ],
  uniform: [
    "Costly, but peers use it alike",
    "No peer clearly uses it less, so a saving would need a new protocol or price.",
  ],
  long_stay: ["A mark of a long stay", "A longer stay has more time to collect it."],
  complication: ["A complication, or what follows one", "The cost more likely belongs to the complication."],
  case_mix: ["A different kind of patient", "The patient explains the cost, as with a diagnosis or another operation."],
  elsewhere: [
    "Counted under another item",
    "It goes with another item or stands in for it, and its cost is counted there.",
  ],
  slight: ["A small cost", "It does move a stay's cost, but by under a tenth."],
  none: [
    "No effect on cost",
    "No difference in cost shows, and one as large as a tenth of a stay's cost is ruled out.",
  ],
  undetermined: [
    "The data cannot tell",
    "Most are too rare within a DRG family to test. Some mark an illness that the record misses.",
  ],
};

function examined() {
  const kinds = Object.keys(CONCLUSIONS)
    .slice(1)
    .map((kind) => ({ kind, count: new Set(rows("items", { conclusion: kind }).map(({ name }) => name)).size }))
    .filter(({ count }) => count);
  return (
    kinds.length > 0 &&
    card(
      "Examined, and not counted as savings",
      table(
        [
          ["name", "Conclusion"],
          ["figure", "Items"],
        ],
        kinds,
        ({ kind, count }) => [
          [link(CONCLUSIONS[kind][0], "examined", kind), small(CONCLUSIONS[kind][1])],
          number(count),
        ],
      ),
      note("For the whole system. An item is judged in each DRG family, so it can be in several rows."),
    )
  );
}

VIEWS.practices = (lever) => {
  const all = scope ? usesOf(scope) : allPractices();
  const withLever = (name) => all.filter(({ practice }) => PRACTICES[practice].lever === name);
  const levers = Object.entries(WORDS.levers).filter(([name]) => withLever(name).length);
  const listed = lever ? withLever(lever) : all;
  const none = PRACTICES.length
    ? "No such practice has 11 or more stays here."
    : (DATA.no_practices ??
      "Orders and supplies were searched, and none both differs between peers for like patients and moves cost.");
  return [
    make("h1", "Practices"),
    lead(
      "A practice is a costly choice that differs between peers for like patients. ",
      PRACTICES.length > 0 &&
        `The amount at stake is what ${YEAR} would have saved had the costlier users matched their peers' average.`,
    ),
    levers.length > 1 && choices(["All", "practices"], ...levers.map(([name, words]) => [words, "practices", name])),
    card(
      null,
      listed.length ? practiceTable(listed, 20) : empty(none),
      scope
        ? hiddenPractices(scope)
        : listed.length > 0 && note("The line is the likely range (95%), and the firmest amounts come first."),
      DATA.totals.practices > PRACTICES.length &&
        note(
          `This page has the first ${PRACTICES.length} of ${number(DATA.totals.practices)} practices. The workbook has all.`,
        ),
    ),
    examined(),
  ];
};

VIEWS.changes = () => {
  const changes = DATA.since?.changes ?? [];
  const cells = (change) => {
    const practice = PRACTICES.find(({ id }) => id === change.id);
    const name = practice ? practiceLink(practice) : change.name;
    return [[name, change.is_gone ? tag("Gone") : tag("New", "new"), small(change.family)], amount(change.money ?? 0)];
  };
  return [
    heading(link("Practices", "practices"), "New or gone since the last analysis"),
    lead("A practice near the limit of the evidence can come and go with no change in care."),
    card(
      null,
      changes.length
        ? table(
            [
              ["name", "Practice"],
              ["figure", "At stake"],
            ],
            changes,
            cells,
            { most: 50 },
          )
        : empty(DATA.since ? "The practices are the same." : "There is no like analysis to compare with."),
    ),
  ];
};
