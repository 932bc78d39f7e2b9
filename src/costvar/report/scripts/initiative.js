// The page of one initiative.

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
      values.some(({ baseline, actual }) => baseline < 0 || actual < 0) &&
        "Each use saves more than it costs, so the net cost is below zero. Lower is still better. ",
      values[0].span > 1 && `Each point is the average of ${values[0].span} months. `,
      blank > 0 && `Left blank: ${counted(blank, "period")} with fewer than 11 stays. `,
    ),
  );
}

function howItIsCounted(initiative) {
  const { substitutes, following_saving: following, earlier_saving: earlier } = initiative;
  const points = [
    initiative.valued_by === "estimated effect" &&
      "Each use is valued at its estimated effect on a stay's whole cost, not at its own cost lines.",
    substitutes && `Used more in its place: ${substitutes}. That rise in cost is taken off the saving.`,
    ...initiative.catch_ups.map(
      ({ month, cost }) =>
        `The cost of ${month} includes ${amount(cost)} from earlier months, for a substitute that only then became clear.`,
    ),
    following &&
      `The finding implies ${following > 0 ? "a further saving" : "an added cost"} of ${amount(Math.abs(following))} through days ` +
        "in hospital and complications. That is not measured: it counts toward progress, and not in the saving.",
    earlier !== null && `Before a correction, the saving was ${amount(earlier)}. ${initiative.restated_because ?? ""}`,
  ].filter(Boolean);
  return (
    points.length > 0 &&
    card(
      "How it is counted",
      points.map((point) => make("p", point)),
    )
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
            "Before is the earlier rate, for the patients who have come since. “Few” is 1 to 10 patients. ",
            "A change may have another cause, and no clear change is not proof of safety.",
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
          (share) => [entityLink(ENTITIES[share.entity]), gainOrLoss(share.saving, widest), amount(share.saving)],
          { most: 6 },
        ),
      note(
        shares.some(({ saving }) => saving < 0) && "Below zero is cost above the baseline. ",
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
  const word = (value) => (value === null ? "–" : amount(value));
  const cells = (row) => [row.month, row.because, word(row.earlier), word(row.saving)];
  return (
    initiative.restatements.length > 0 &&
    card(
      "Months whose saving was corrected",
      table(heads, initiative.restatements, cells, { most: 6 }),
      initiative.restatements.some(({ saving }) => saving === null) &&
        note("A month with fewer than 11 stays has no figure."),
    )
  );
}

VIEWS.initiative = (id) => {
  const initiative = INITIATIVES.find((each) => each.id === id);
  if (!initiative) return null;
  const { saving, saving_low: low, saving_high: high, progress } = initiative;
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
          `Likely ${between(low, high)}, in ${counted(initiative.months, "month")}`,
          savingCaveat(saving, low, high),
        ),
        initiative.variable_saving !== null &&
          tile("Variable part", amount(initiative.variable_saving), "The rest stays unless beds or shifts close"),
        progress !== null &&
          tile(
            "Progress",
            percent(progress),
            `Of the ${amount(initiative.due_so_far)} due by now. `,
            `${initiative.has_target ? "The target is" : "At stake when it was accepted:"} ${amount(initiative.yearly_goal)} a year`,
          ),
      ),
    againstBaseline(initiative),
    columns(
      [
        howItIsCounted(initiative),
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
