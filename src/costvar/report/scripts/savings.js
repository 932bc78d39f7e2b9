// Initiatives: accepted practices with a start date, and what each has saved.

const { initiatives: INITIATIVES } = DATA;

const statusTag = ({ status }) => tag(...WORDS.statuses[status]);
const initiativeLink = (initiative) => link(initiative.name, "initiative", initiative.id);
const shareOf = (initiative, entity) => rows("shares", { id: initiative.id, entity: entity.entity })[0]?.saving ?? null;

const savingCaveat = (saving, low, high) => [
  saving < 0 && ". Below zero: cost was above the baseline",
  low <= 0 && high >= 0 && ". It could be chance",
];

// With an `entity`, only the initiatives that touch it, and only its part of each.
function initiativeTable(entity) {
  const touches = (initiative) =>
    initiative.saving === null
      ? rows("uses", { practice: initiative.practice, entity: entity.entity }).length > 0
      : shareOf(initiative, entity) !== null;
  const listed = entity ? INITIATIVES.filter(touches) : INITIATIVES;
  const saved = (initiative) => {
    if (initiative.saving === null) return small("Not measured");
    if (entity) return [make("b", amount(shareOf(initiative, entity))), small(`of ${amount(initiative.saving)}`)];
    return [make("b", amount(initiative.saving)), small(between(initiative.saving_low, initiative.saving_high))];
  };
  return (
    listed.length > 0 &&
    table(
      [
        ["name", "Initiative"],
        ["text", "How it stands"],
        ["figure", "Saved so far"],
      ],
      listed,
      (initiative) => [
        [initiativeLink(initiative), small(`From ${initiative.start}`)],
        [statusTag(initiative), small(initiative.status_reason)],
        saved(initiative),
      ],
    )
  );
}

VIEWS.savings = () => {
  const { saved, saved_low: low, saved_high: high, variable_saved: variable } = DATA.headline;
  const none = INITIATIVES.length
    ? "No initiative has enough stays here to show."
    : DATA.no_practices && !PRACTICES.length
      ? `There is no initiative, because one starts from a practice. ${DATA.no_practices}`
      : "There is no initiative yet. To start one, accept a practice in the workbook and give the date on which the change starts.";
  return [
    make("h1", "Savings"),
    lead(
      "An initiative is a practice that reviewers accepted and set a date to change. Its saving is what the patients since then ",
      "would have cost at the earlier practice, less what they did cost. A fall that was already under way earns nothing.",
    ),
    !scope &&
      saved !== null &&
      tiles(
        tile("Saved so far", amount(saved), `Likely ${between(low, high)}`, savingCaveat(saved, low, high)),
        variable !== null && tile("Variable part", amount(variable), "The rest stays unless beds or shifts close"),
      ),
    card(null, initiativeTable(scope) || empty(none)),
  ];
};
