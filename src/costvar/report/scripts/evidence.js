// The cards of a practice's page that give its trend, its outcomes and its evidence.

function trend(practice) {
  const { lever } = practice;
  const title =
    { quantity: "Units a stay", price: "Price a unit", product: `Share of stays with ${practice.main_item}` }[lever] ??
    "Share of stays with it";
  const series = trendOf(practice);
  const blank = series?.values.filter(({ value }) => value === null).length;
  const isShare = lever === "use" || lever === "product";
  const why = `fewer than 11 stays had it${isShare ? ", or went without" : lever === "quantity" ? " on a cost line" : ""}`;
  if (!DATA.sought.has_dates) return card("Trend", empty("The input has no dates, so there is no trend."));
  if (!series || blank === series.values.length)
    return card("Trend", empty(`There is no trend to show: in each year, ${why}.`));
  return card(
    title,
    chart("trend", `${title}, over time`, { practice: practice.practice }),
    note(
      `For all of its DRG families${scope?.level === "facility" ? ` at ${scope.label}` : scope ? ", in all services" : ""}. `,
      blank > 0 &&
        `${blank} of ${counted(series.values.length, SPANS[series.span])} ${blank > 1 ? "are" : "is"} blank, because ${why}.`,
    ),
  );
}

const findingTag = (finding) =>
  ({ higher: tag("Higher", "concern"), lower: tag("Lower", "good") })[finding] ?? small(capital(finding));

function outcomes(practice) {
  if (practice.lever === "price") return null;
  const cells = ([key, title]) => {
    const [factor, unit] = key === "days" ? [1, "days"] : [100, "per 100"];
    const [difference, low, high] = ["difference", "low", "high"].map((part) => practice[`${key}_${part}`]);
    const word = (value) => signed(number(Number((value * factor).toFixed(2))));
    const size = difference !== null && [`${word(difference)} ${unit}`, small(between(low, high, word))];
    return [title, size, findingTag(practice[`${key}_finding`] ?? "too few events to tell")];
  };
  return card(
    "Quality beside cost",
    table(
      [
        ["name", `Stays with ${theChoice(practice)}, against like stays`],
        ["figure", "Difference"],
        ["figure", "Finding"],
      ],
      Object.entries(WORDS.outcomes),
      cells,
      { style: "plain" },
    ),
    note(
      practice.main_family && `In ${practice.main_family}. `,
      "No clear difference is not proof of safety: read the ranges.",
    ),
  );
}

function evidence(practice) {
  const cost = (value) => signed(amount(value));
  const largestFirst = practice.categories?.toSorted((one, other) => Math.abs(other.cost) - Math.abs(one.cost));
  const [parts, services] = [partsOf(practice), stakesAt(practice, "service")];
  return card(
    "Evidence",
    make("p", practice.evidence, " ", practice.band !== null && WORDS.chance[practice.band]),
    facts(
      ["Compared with", practice.comparator],
      practice.following_cost && [
        "Of the cost a stay",
        `${cost(practice.own_cost)} is the item, and ${cost(practice.following_cost)} what follows it`,
      ],
      Math.abs(practice.cost_through_days) * 5 > Math.abs(practice.excess) && [
        "Through length of stay",
        cost(practice.cost_through_days),
      ],
      [
        "Mainly in",
        largestFirst
          ?.slice(0, 6)
          .map((part) => `${part.name} ${cost(part.cost)}`)
          .join("; "),
      ],
      practice.exposed_stays && [
        "Rests on",
        `${capital(about(practice.exposed_stays))} stays with it` +
          (practice.stays > practice.exposed_stays ? `, of ${about(practice.stays)}` : ""),
      ],
      practice.attributed_to && ["Whose choice", `The ${practice.attributed_to}`],
      parts.length === 1 && !practice.small_families && ["DRG family", familyLink(parts[0].family, parts[0].name)],
      services.length === 1 && ["Service", entityLink(ENTITIES[services[0].entity])],
      ["Owner", practice.owner],
      ["In the workbook", make("code", practice.id)],
    ),
  );
}
