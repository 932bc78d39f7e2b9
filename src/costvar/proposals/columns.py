"""Which of a sample's columns is which of a table's, by their names and their values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from costvar.inputs.headers import Names, kind_of, name_key
from costvar.inputs.ids import LINKS
from costvar.proposals.samples import Sample
from costvar.proposals.words import Fit, name_fit, rules

LIKELY = 0.6  # the least score that is proposed
_EQUAL = 0.02  # Scores this close are a tie.
_BLANK = re.compile(r"(?i)|null|n/?a|nan|nat|none|-+")
_NUMBER = re.compile(r"[-+($€£ ]*\d[\d,. ]*(e[-+]?\d+)?[-) ]*", re.I)
_DECIMAL = re.compile(r"-?\d+\.\d?[1-9]0*")
_COMPACT_TIME = re.compile(r"(?i)(19|20)\d{6}(\d{4,6})?|[345]\d{4}(\.\d+)?|\d\d?[a-z]{3}\d\d.*")
UNKNOWN_WORDS = "most of its values are not known words: give their meanings in input_terms"


@dataclass(frozen=True)
class Guess:
    """The hospital's name for a column. If it has several, they are equally likely."""

    names: list[str]
    score: float
    remark: str = ""


@dataclass
class Evidence:
    """What else is known: patterns of known words, and the columns of tables already placed."""

    terms: Mapping[str, re.Pattern[str]]
    samples: list[Sample]
    # The name and values of each column that another table must agree with, such as an id.
    anchors: dict[str, tuple[str, list[str]]] = field(default_factory=dict)


def _filled(values: list[str]) -> list[str]:
    return [value for value in values if not _BLANK.fullmatch(value)]


def _share(pattern: str | re.Pattern[str], values: list[str]) -> float:
    search = (re.compile(pattern, re.I) if isinstance(pattern, str) else pattern).search
    return sum(bool(search(value)) for value in values) / len(values)


def _keys(values: list[str]) -> set[str]:
    return {value.lower().removesuffix(".0").lstrip("0") for value in _filled(values)}


def _overlap(one: list[str], other: list[str]) -> float:
    ones, others = _keys(one), _keys(other)
    return len(ones & others) / max(min(len(ones), len(others)), 1)


def _are_ids(values: list[str]) -> bool:
    """Small numbers are in every table, so that they match proves nothing."""
    keys = _keys(values)
    is_id = [len(key) > 3 and kind_of(key) in ("code", "number") and "." not in key for key in keys]
    return len(keys) > 4 and sum(is_id) > 0.8 * len(keys)


def _are_codes(values: list[str]) -> bool:
    """Whole numbers that count up, or that all have one width, as no amounts do."""
    if len(set(values)) < 5 or not all(re.fullmatch(r"\d{1,30}", value) for value in values):
        return False
    count_up = all(int(one) < int(next_) for one, next_ in pairwise(values))
    return len(values) > 20 and (count_up or len(set(map(len, values))) == 1)


def _can_be(kind: str, values: list[str]) -> bool:
    if kind == "money" and _are_codes(values):
        return False
    if kind == "time":
        fits = [kind_of(v) == "period" or bool(_COMPACT_TIME.fullmatch(v)) for v in values]
    elif kind in ("money", "number"):
        fits = [bool(_NUMBER.fullmatch(value)) for value in values]
    else:
        fits = [
            kind != "id" or not (kind_of(v) == "period" or _DECIMAL.fullmatch(v)) for v in values
        ]
    return sum(fits) > len(fits) / 2


def _link_fit(column: str, name: str, values: list[str], evidence: Evidence) -> float | None:
    """An id is the one in encounters that has its values, or else its name; None if none has."""
    likeness = {
        link: 2 * _overlap(values, ids) * _are_ids(values) + 0.1 * (name_key(name) == name_key(own))
        for link, (own, ids) in evidence.anchors.items()
        if link in LINKS
    }
    if (best := max(likeness.values(), default=0)) < 0.1:
        return None
    return 1 + best if likeness.get(column) == best else 0


def _own_id_fit(name: str, values: list[str], sample: Sample, evidence: Evidence) -> float:
    """Encounters' id differs in each row. Failing any other, it is the account's, or one in use."""
    if values and len(set(values)) < 0.7 * len(values):
        return 0
    others = (other for other in evidence.samples if other is not sample)
    used = _are_ids(values) and any(
        _overlap(values, theirs) > 0.05 for other in others for theirs in other.columns.values()
    )
    own, account = (name_fit("encounters", id, name, "").score for id in LINKS[:2])
    return max(own, 0.8 * account, 0.55 * used) + 0.1 * used


def _fit(names: Names, column: str, name: str, sample: Sample, evidence: Evidence) -> Fit:
    table, cells = names.table, sample.columns[name]
    values, rule = _filled(cells), rules(table.name, column)
    has_times = table.columns[column] == "time" and values and _share(r"\d[-/.:]\w", values) > 0.5
    fit = name_fit(table.name, column, name, sample.name, "time" if has_times else "")
    score, remark = fit.score, fit.remark
    if table.name == "encounters" and column == "encounter_id":
        score = _own_id_fit(name, values, sample, evidence)
    elif column in LINKS and evidence.anchors:
        by_anchor = _link_fit(column, name, values, evidence)
        if by_anchor is not None:
            score = by_anchor and by_anchor + score / 10
        elif column not in evidence.anchors:
            score = 0
    elif table.columns[column] == "label" and _link_fit(column, name, values, evidence) == 0:
        return Fit()
    if not values:
        return Fit(0 if cells else score, remark)
    if "looks" in rule and _share(rule["looks"], values) > 0.9:
        score = max(score, LIKELY + 0.1) + 0.3
    if not score or not _can_be(table.columns[column], values):
        return Fit()
    if _share(rule.get("must", ""), values) < 0.6:
        return Fit()
    is_serial = len(set(values)) > 0.95 * len(values)
    if column == "line_id" and not is_serial:
        return Fit()
    if column in ("code", "item_code") and is_serial and len(values) > 50:
        return Fit()
    if column not in LINKS and column in evidence.anchors:
        score += 0.4 * _overlap(values, evidence.anchors[column][1])
    if table.columns[column] == "time":
        score += 0.08 * _share(r"\d:(?!00:00)\d\d(:|$| )|[1-9]:00", values)
    if "terms" in rule:
        known = _share(evidence.terms[rule["terms"]], values)
        # Words are surer than numbers, which each system gives its own meanings.
        score += 0.15 * known + 0.05 * _share("[a-z]{2}", values) - 0.1
        remark = UNKNOWN_WORDS if known < 0.5 else remark
    return Fit(score, remark)


def _wanted(names: Names, sample: Sample, has: Mapping[str, str]) -> Iterator[str]:
    """The columns to look for, the vital ones first. `has` grows as they are found."""
    table = names.table
    first = [*(link[0] for link in table.links), *table.required, *table.stand_ins.values()]
    spare = {*LINKS[1:], "admit_date", "discharge_date"} if table.links else set()
    for column in dict.fromkeys([*first, *table.columns]):
        is_linked = any(
            link in has and len(_filled(ids := sample.columns[has[link]])) == len(ids)
            for link in LINKS[:2]
        )
        has_better = any(
            column in pair and has.keys() & set(pair) for pair in table.stand_ins.items()
        )
        if not (column in has or has_better or (is_linked and column in spare)):
            yield column


def guess_columns(names: Names, sample: Sample, evidence: Evidence) -> dict[str, Guess]:
    """A guess for each column that the table's names do not find, if any is likely."""
    header = list(sample.columns)
    has = {column: header[at] for column, at in names.find(header).items()}
    free = [name for name in header if name not in has.values()]
    fits = {
        (column, name): _fit(names, column, name, sample, evidence)
        for column in names.table.columns.keys() - has.keys()
        for name in free
    }
    guesses = {}
    for column in _wanted(names, sample, has):
        # A name is left for another column that it fits better, unless this one is needed.
        is_vital = column in (*names.table.required, *names.table.stand_ins.values())
        scores = {
            name: score
            for name in free
            if (score := fits[column, name].score) >= LIKELY
            and (
                is_vital
                or all(score >= fits[c, n].score for c, n in fits if n == name and c not in has)
            )
        }
        if scores:
            best = max(scores.values())
            tied = [name for name, score in scores.items() if score > best - _EQUAL]
            guesses[column] = Guess(tied, best, fits[column, tied[0]].remark)
            has[column] = tied[0]
            free = [name for name in free if name != tied[0]]
    return guesses
