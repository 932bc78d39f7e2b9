"""How well a name says what a column or a table is, by the vocabulary in names.yml."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from costvar.inputs.headers import words_of

NAMES = yaml.load(Path(__file__).with_name("names.yml").read_bytes(), yaml.BaseLoader)
TABLE_IDEAS = {table: ideas.split() for table, ideas in NAMES["tables"].items()}
_FILLER = set(NAMES["filler"].split())
_IDEAS: dict[str, set[str]] = defaultdict(set, {word: set() for word in _FILLER})
for _idea, _words in NAMES["ideas"].items():
    for _word in _words.split():
        _IDEAS[_word].add(_idea)

# What a name loses from a score of one: for each likelier name, and for each word too many.
_PER_RANK, _PER_UNKNOWN_WORD, _PER_OTHER_IDEA = 0.05, 0.06, 0.15


@dataclass(frozen=True)
class Fit:
    score: float = 0.0
    remark: str = ""


def rules(table: str, column: str) -> dict[str, Any]:
    columns = NAMES["columns"]
    return columns.get(table, {}).get(column) or columns["any"].get(column, {})


@cache
def words_in(name: str) -> tuple[str, ...]:
    """`ADMITDATE`, `AdmitDate` and `admit_dates` are all admit and date."""
    name = name.replace("$", " amount ").replace("#", " number ")
    spaced = words_of(re.sub(r"(?<=[A-Z])(?=[A-Z][a-z]{2})|\d+", " ", name))
    return tuple(part for word in spaced.split() for part in _split(word[:40]) or [word])


@cache
def _split(word: str) -> tuple[str, ...]:
    """The fewest known words that spell this one; none if there are none."""
    for spelling in (word, word.removesuffix("s"), re.sub("ies$", "y", word)):
        if spelling in _IDEAS:
            return (spelling,)
    ways = [
        (word[:at], *rest)
        for at in range(len(word) - 2, 1, -1)
        if word[:at] in _IDEAS and (rest := _split(word[at:]))
    ]
    return min(ways, key=len, default=())


def ideas_in(name: str) -> set[str]:
    return {idea for word in words_in(name) for idea in _IDEAS.get(word, ())}


def name_fit(table: str, column: str, name: str, table_name: str, shown: str = "") -> Fit:
    """How likely the column `name`, of the hospital's `table_name`, is to be this one.

    `shown` is an idea that its values show, so that its name need not.
    """
    rule, own = rules(table, column), TABLE_IDEAS[table]
    had = ideas_in(name) | {shown} | {f"@{idea}" for idea in ideas_in(table_name)}
    harmless = {*rule.get("also", "").split(), own[0]}
    fatal = {*rule.get("never", "").split(), "other", *({"flag"} - harmless)}
    best = Fit()
    for rank, entry in enumerate(rule.get("is", [])):
        patterns, _, remark = entry.replace("$", own[0]).partition(" ! ")
        for wanted in (set(pattern.split()) for pattern in patterns.split("|")):
            if not wanted <= had:
                continue
            if wanted == {shown} - ideas_in(name):
                continue
            score = 1 - rank * _PER_RANK
            for word in (words := words_in(name)):
                ideas = _IDEAS.get(word, set())
                if ideas & fatal and not ideas & (wanted - {own[0]}) and ideas != {own[0]}:
                    score = 0
                elif not (ideas & (wanted | harmless) or word in _FILLER):
                    score -= _PER_OTHER_IDEA if ideas else _PER_UNKNOWN_WORD
                    # Wrong money would spoil every result: CHG_LINE and Lab_Charges are not it.
                    may_precede = ideas & set(rule.get("before", "").split())
                    if ideas and "before" in rule and (word == words[-1] or not may_precede):
                        score = 0
            if score > best.score:
                best = Fit(score, remark)
    return best


def names_table(table: str, name: str) -> bool:
    """Whether a table's name says so. `encounter_costs` are costs, and not encounters."""
    ideas = ideas_in(name)
    named = [each for each, own in TABLE_IDEAS.items() if ideas.intersection(own)]
    return table in named and (table != "encounters" or len(named) == 1)
