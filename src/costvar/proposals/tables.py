"""Which of a hospital's tables is which of costvar's."""

from dataclasses import dataclass, field

from costvar.inputs.headers import Names
from costvar.inputs.ids import LINKS
from costvar.inputs.renaming import Renaming
from costvar.proposals.columns import Evidence, Guess, guess_columns
from costvar.proposals.samples import Sample
from costvar.proposals.words import TABLE_IDEAS, ideas_in, names_table

EQUAL = 0.1  # Scores this close are a tie.
# What each table settles for those after it.
_ANCHORS = {"encounters": LINKS, "cost_ratios": ("cost_category",)}


@dataclass
class Match:
    """A sample as one of costvar's tables."""

    sample: Sample
    guesses: dict[str, Guess]
    columns: dict[str, str]  # guessed or found
    missing: list[str]
    score: float
    is_needed: bool
    is_new: bool = True  # The settings do not yet lead to it.
    rivals: list["Match"] = field(default_factory=list)


def _match(names: Names, sample: Sample, evidence: Evidence) -> Match:
    table, header = names.table, list(sample.columns)
    guesses = guess_columns(names, sample, evidence)
    columns = {column: header[at] for column, at in names.find(header).items()}
    columns |= {column: guess.names[0] for column, guess in guesses.items()}
    missing = names.missing(columns)
    # Every list of events has an id, a code and a time. Only a name says what they are of.
    if table.name == "encounters":
        has_sign = not {"admitted_at", "discharged_at", "length_of_stay"}.isdisjoint(columns)
    else:
        vital = [*table.required, *table.stand_ins.values(), "description"]
        said = {idea for column in vital for idea in ideas_in(columns.get(column, ""))}
        has_sign = not said.isdisjoint(TABLE_IDEAS[table.name])
    is_named = names_table(table.name, sample.name)
    score = is_named + 0.6 * has_sign + 0.05 * len(columns) + ("direct_cost" in columns)
    if missing:
        score = 0.01 * is_named
    score = score if is_named or has_sign else 0
    return Match(sample, guesses, columns, missing, score, table.is_needed)


def match_tables(renaming: Renaming, evidence: Evidence) -> dict[str, Match]:
    """The tables that the settings find, and the likeliest sample for each of the others."""
    given = {
        table: next((s for s in evidence.samples if s.is_called(renaming.table_name(table))), None)
        for table in renaming.contract
    }
    free = [sample for sample in evidence.samples if sample not in given.values()]
    matches: dict[str, Match] = {}
    for table in TABLE_IDEAS:
        names = renaming.names(renaming.contract[table])
        if sample := given[table]:
            matches[table] = _match(names, sample, evidence)
            matches[table].is_new = False
        elif table not in renaming.tables:
            # A sample that is named for another table is left for it, unless this one is needed.
            others = [
                sample
                for sample in free
                if names.table.is_needed
                or names_table(table, sample.name)
                or not any(names_table(other, sample.name) for other in TABLE_IDEAS)
            ]
            # A stay's DRG and its total cost may be columns of encounters.
            shared = [matches["encounters"].sample] if "encounters" in matches else []
            found = [_match(names, s, evidence) for s in others + shared * names.table.is_needed]
            found = sorted((m for m in found if m.score), key=lambda match: -match.score)
            if not found:
                continue
            matches[table] = found[0]
            found[0].rivals = [match for match in found[1:] if not match.missing]
            if table == "encounters" or names_table(table, found[0].sample.name):
                free = [sample for sample in free if sample is not found[0].sample]
        for column in _ANCHORS.get(table, ()):
            if table in matches and (name := matches[table].columns.get(column)):
                evidence.anchors[column] = name, matches[table].sample.columns[name]
    return matches
