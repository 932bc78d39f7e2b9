// The list of DRGs, and the page of one.

const DRGS = rows("drgs");
const drgTitle = ({ system, code, name }) => `${system} ${code}${name ? `: ${name}` : ""}`;
const drgLink = (drg, text = drgTitle(drg)) => link(text, "drg", drg.system, drg.code);

function familyLink(family, name) {
  const drg = DRGS.find((each) => each.family === family);
  return drg ? drgLink(drg, name) : name;
}

const drgTable = (drgs, most) =>
  table(
    [
      ["name", "DRG"],
      ["figure", "Stays"],
    ],
    drgs,
    (drg) => [[drgLink(drg, drg.name ?? drgTitle(drg)), small(`${drg.system} ${drg.code}`)], about(drg.stays)],
    { most },
  );

VIEWS.drgs = (system) => {
  const systems = [...new Set(DRGS.map((drg) => drg.system))];
  const drgs = DRGS.filter((drg) => drg.system === (system ?? systems[0]) && isInScope(drg));
  return [
    make("h1", "DRGs"),
    lead(
      "The largest come first. Open one for its practices, who differs in it, and what sets its dearest and cheapest stays apart.",
    ),
    systems.length > 1 && choices(...systems.map((each) => [each, "drgs", each])),
    card(null, drgs.length ? drgTable(drgs, 40) : empty("No DRG has 11 or more stays here.")),
  ];
};

function conclusionsIn(drg) {
  if (drg.family === null) {
    return make(
      "p.card.empty",
      drg.is_primary
        ? "None of its stays got a cost interval, so its practices are not listed here."
        : `Practices and providers are compared in ${DATA.settings.primary_drg_system}, so look for this condition there.`,
    );
  }
  const practices = rows("parts", { family: drg.family })
    .filter(({ money }) => money)
    .sort((one, other) => other.money - one.money);
  const differences = DATA.differences
    .filter((item) => item.family === drg.family && isInScope(ENTITIES[item.entity]))
    .sort((one, other) => Math.abs(other.ratio - 1) - Math.abs(one.ratio - 1));
  const who = (item) => [entityLink(ENTITIES[item.entity]), small(MEASURE_WORDS[item.measure].title)];
  return columns(
    card(
      "Practices in its DRG family",
      practices.length
        ? practiceTable(practices, 5)
        : empty(DATA.no_practices ?? "No practice has money at stake in this family, or it has fewer than 11 stays."),
    ),
    card(
      "Who differs in it",
      differences.length
        ? differenceTable(differences, "Who", who, 5)
        : empty("No one's cost or days in this family clearly differ from expected."),
    ),
  );
}

function prediction(drg) {
  const { points, dots: sampled } = DATA.limits;
  const known = { drg: drg.drg, scale: DATA.totals.shap_scale };
  const figure = (title, name, ...words) => [make("h3", title), chart(name, title, known), note(words)];
  const metric = (title, value) => value !== null && [title, decimal(value)];
  return card(
    "How well its cost is predicted",
    columns(
      [
        figure(
          "A. Does cost follow the prediction?",
          "calibration",
          `Costs are multiples of the average stay's. Each dot is a stay that the model did not see, rounded, from a sample of up to ${points} `,
          "less its dearest and cheapest. The solid line follows all such stays, and the dashed one is perfect prediction.",
        ),
        figure(
          "C. Is cost less certain for dearer patients?",
          "fifths",
          "Means, with one standard error on each side.",
        ),
        facts(
          metric("Share of variation explained (R²)", drg.r2),
          metric("Typical error, in average stays (RMSE)", drg.rmse),
          metric("Calibration slope, best a little over 1", drg.slope),
          metric("Calibration intercept", drg.intercept),
          metric("Interval skill, useful above 0", drg.skill),
        ),
      ],
      figure(
        "B. Which early facts move the prediction?",
        "beeswarm",
        `Up to ${sampled} stays, rounded. A dot to the right raised that stay's prediction. That does not show what causes cost. `,
        "Orders and diagnoses that fewer than 11 stays had are left out.",
      ),
    ),
  );
}

VIEWS.drg = (system, code, domain) => {
  const drg = DRGS.find((each) => each.system === system && each.code === code);
  if (!drg) return null;
  const top = heading([link("DRGs", "drgs"), ` · ${system} ${code}`], drg.name ?? drgTitle(drg));
  if (!drg.is_drawn) {
    const why =
      drg.r2 === null
        ? "Fewer than 11 of them could test a prediction, so it has no charts."
        : `Only the ${number(DATA.limits.drgs)} largest DRGs have charts on this page. The tables have all.`;
    return [top, lead(`${capital(about(drg.stays))} stays. ${why}`), conclusionsIn(drg)];
  }
  const { window_hours: hours, coverage } = DATA.settings;
  const known = DATA.sought.has_dates ? `its first ${number(hours)} hours` : "what is recorded of the patient";
  return [
    top,
    lead(
      `Each stay gets a range of cost from ${known}, meant to hold ${percent(coverage)} of stays. `,
      "One outside it is an outlier. ",
      scope && "The figures are for all of this DRG's stays.",
    ),
    tiles(
      tile("Stays", capital(about(drg.stays)), `In ${WHOLE_PERIOD}`),
      tile("High-cost outliers", capital(about(drg.high)), "Above their range"),
      tile(
        "Low-cost outliers compared",
        capital(about(drg.compared_low)),
        `Of ${about(drg.low)} below their range. Deaths, transfers and other stays cut short are left out`,
      ),
    ),
    conclusionsIn(drg),
    card(
      "What sets its outliers apart",
      hypothesisTables((wanted) => rows("hypotheses", { list: drg.drg, ...wanted }), domain, "drg", system, code),
    ),
    prediction(drg),
  ];
};
