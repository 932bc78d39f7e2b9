// Initiatives: accepted practices with a start date, and what each has saved.

const { initiatives: INITIATIVES } = DATA;

const statusTag = ({ status }) => tag(...WORDS.statuses[status]);
const initiativeLink = (initiative) => link(initiative.name, "initiative", initiative.id);
const shareOf = (initiative, entity) => rows("shares", { id: initiative.id, entity: entity.entity })[0]?.saving ?? null;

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
        tile("Saved so far", amount(saved), `Likely ${between(low, high)}`),
        variable !== null && tile("Variable part", amount(variable), "The rest stays unless beds or shifts close"),
      ),
    card(null, initiativeTable(scope) || empty(none)),
  ];
};

function progressOf(id) {
  const known = rows("progress", { id }).map((row) => ({
    ...row,
    label: row.first_month,
    when: row.first_month === row.last_month ? row.first_month : `${row.first_month} to ${row.last_month}`,
  }));
  return known.some(({ actual }) => actual !== null) ? everyPeriod(known) : [];
}

CHARTS.baseline = ({ id }, width) => {
  const values = progressOf(id).map((row) => ({
    ...row,
    tip: Number.isFinite(row.actual)
      ? `${row.when}: ${amount(row.actual)} a month, against a baseline of ${amount(row.baseline)}`
      : null,
  }));
  const y = (field) => measure(field, { title: "Cost a month", axis: { tickCount: 4, format: ",~f" } });
  const named = (name, layer) => ({
    ...layer,
    encoding: {
      ...layer.encoding,
      color: { datum: name, scale: { domain: ["Actual", "Baseline"], range: [MAIN, GREY] } },
    },
  });
  const layers = [
    named("Baseline", line(y("baseline"), GREY, { strokeWidth: 3 })),
    named("Actual", line(y("actual"), MAIN)),
    dots(y("actual"), MAIN),
  ];
  const start = values.at(-1).period >= -1 ? startLine(-0.5, "Start") : [];
  return { ...overTime(values, width, [...layers, ...start]), height: 220 };
};

CHARTS.cumulative = ({ id }, width) => {
  const values = progressOf(id)
    .filter(({ period }) => period >= 0)
    .map((row) => ({
      ...row,
      label: row.last_month,
      tip: Number.isFinite(row.saved)
        ? `To ${row.last_month}: ${amount(row.saved)} saved, likely ${between(row.low, row.high)}`
        : null,
    }));
  const y = measure("saved", { title: null, axis: { tickCount: 4, format: ",~f" } });
  const spec = overTime(values, width, [band(y, MAIN), line(y, MAIN), dots(y, MAIN)]);
  return { ...spec, layer: [...spec.layer, guide("y", 0)] };
};

function againstBaseline(initiative) {
  const values = progressOf(initiative.id);
  const blank = values.filter(({ actual }) => !Number.isFinite(actual)).length;
  if (!values.length)
    return card("Actual cost against the baseline", empty("There is no baseline, or too few stays to draw it."));
  return card(
    "Actual cost against the baseline",
    chart("baseline", "Actual cost against the baseline", { id: initiative.id }),
    note(
      "The baseline is what the same patients would have cost at the earlier practice, for the item and whatever stands in for it. ",
      values.some(({ baseline }) => baseline < 0) &&
        "Its use saves money, so the cost is below zero, and lower is better. ",
      values[0].span > 1 && `Each point is the average of ${values[0].span} months. `,
      blank > 0 && `Left blank: ${counted(blank, "period")} with fewer than 11 stays. `,
      initiative.substitutes && `These took its place, and their cost is counted: ${initiative.substitutes}. `,
      initiative.valued_by === "estimated effect" &&
        "It has no cost lines, so each use is valued at its estimated effect on a stay's cost.",
    ),
  );
}

function qualityBeforeAndAfter(initiative) {
  const known = Object.entries(WORDS.outcomes).filter(([key]) => Number.isFinite(initiative[`${key}_before`]));
  const cells = ([key, title]) => {
    const word = (value) =>
      value === null ? "few" : number(Number((value * (key === "days" ? 1 : 100)).toPrecision(2)));
    const finding = initiative[`${key}_finding`] ?? "too few events to tell";
    return [
      [title, small(key === "days" ? "days" : "per 100 stays")],
      word(initiative[`${key}_before`]),
      word(initiative[`${key}_after`]),
      findingTag(finding),
    ];
  };
  return card(
    "Quality before and after",
    known.length
      ? [
          table(
            [
              ["name", "Outcome"],
              ["figure", "Before"],
              ["figure", "After"],
              ["figure", "Finding"],
            ],
            known,
            cells,
            { style: "plain" },
          ),
          note(
            "Before is the earlier rate, for the patients who have come since. “Few” is 1 to 10 patients. No clear change is not proof of safety.",
          ),
        ]
      : empty("Too few stays have followed the start, or there is no baseline to compare them with."),
  );
}

function sharesAt(initiative, level) {
  const shares = rows("shares", { id: initiative.id }).filter(
    ({ entity }) => ENTITIES[entity].level === level && (scope?.level === level || isInScope(ENTITIES[entity])),
  );
  const hidden = initiative.hidden_shares.find((each) => each.level === level);
  const widest = shares.reduce((most, { saving }) => Math.max(most, Math.abs(saving)), 0);
  return (
    (shares.length > 0 || hidden) &&
    card(
      `By ${level}`,
      shares.length > 0 &&
        table(
          [
            ["name", capital(level)],
            ["plot", ""],
            ["figure", "Saved"],
          ],
          shares,
          (share) => [entityLink(ENTITIES[share.entity]), bar(share.saving, widest), amount(share.saving)],
          { most: 6 },
        ),
      note(
        level === "provider" && "Each is against their own baseline, on few stays, so much of a small part is chance. ",
        hidden &&
          `Not listed, so that no figure rests on fewer than 11 stays: ${counted(hidden.count, level)}, with ${amount(hidden.saving)}.`,
      ),
    )
  );
}

function restatements(initiative) {
  const heads = [
    ["name", "Month"],
    ["text", "Why"],
    ["figure", "Was"],
    ["figure", "Now"],
  ];
  const cells = (row) => [row.month, row.because, row.earlier === null ? "–" : amount(row.earlier), amount(row.saving)];
  return (
    initiative.restatements.length > 0 &&
    card("Months that were restated", table(heads, initiative.restatements, cells, { most: 6 }))
  );
}

VIEWS.initiative = (id) => {
  const initiative = INITIATIVES.find((each) => each.id === id);
  if (!initiative) return null;
  const { saving, progress, following_saving: following, earlier_saving: earlier } = initiative;
  const here = scope && shareOf(initiative, scope);
  const isTracked = progressOf(id).filter(({ saved }) => Number.isFinite(saved)).length > 1;
  return [
    heading(
      [link("Savings", "savings"), ` · From ${initiative.start}`, initiative.family && ` · ${initiative.family}`],
      initiative.name,
      statusTag(initiative),
    ),
    make(
      initiative.status === "quality_concern" ? "p.card.warning" : "p.lead",
      initiative.status_reason,
      initiative.owner && ` Owner: ${initiative.owner}.`,
      initiative.practice !== null && [" ", link("See the practice.", "practice", PRACTICES[initiative.practice].id)],
    ),
    saving !== null &&
      tiles(
        scope &&
          tile(
            `Saved in ${scope.label}`,
            here === null ? "Not shown" : amount(here),
            here === null && "It has too few of these stays",
          ),
        tile(
          scope ? "Saved in all" : "Saved so far",
          amount(saving),
          `Likely ${between(initiative.saving_low, initiative.saving_high)}, in ${counted(initiative.months, "month")}`,
          earlier !== null && `. Restated from ${amount(earlier)}`,
        ),
        initiative.variable_saving !== null &&
          tile("Variable part", amount(initiative.variable_saving), "The rest stays unless beds or shifts close"),
        progress !== null &&
          tile(
            "Progress",
            percent(progress),
            `Of the ${amount(initiative.due_so_far)} due by now. `,
            `${initiative.has_target ? "The target is" : "At stake when it was accepted:"} ${amount(initiative.yearly_goal)} a year`,
            following &&
              `. This counts ${amount(following)} more in days and complications, which is implied and not measured`,
          ),
      ),
    againstBaseline(initiative),
    columns(
      [
        isTracked &&
          card(
            "Saved since the start",
            chart("cumulative", "Saved since the start", { id }),
            note("The band is the likely range (95%)."),
          ),
        qualityBeforeAndAfter(initiative),
        restatements(initiative),
      ],
      ["facility", "service", "provider"].map((level) => sharesAt(initiative, level)),
    ),
  ];
};
