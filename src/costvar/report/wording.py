"""How figures are worded, in the report, the packets and the command's summary."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

import jinja2

MINUS = "\N{MINUS SIGN}"
WORDS: dict[str, Any] = {
    "bands": ("0.05 or more", "under 0.05", "under 0.001", "under 10⁻⁶", "under 10⁻¹²"),
    "chance": (
        "It could be chance.",
        "It is unlikely to be chance.",
        *["It is very unlikely to be chance."] * 3,
    ),
    "levers": {
        "use": "Whether it is used",
        "quantity": "How much is used",
        "product": "Which product",
        "price": "What price is paid",
    },
    "outcomes": {
        "days": "Length of stay",
        "death": "Deaths",
        "complication": "Complications",
        "facility_discharge": "Discharges to a facility",
        "readmission": "Readmissions in 30 days",
    },
    # An initiative's status, in words and in tone.
    "statuses": {
        "too_early": ("Too early to tell", "none"),
        "on_track": ("On track", "good"),
        "behind": ("Behind", "concern"),
        "no_change": ("No change", "none"),
        "slipping": ("Slipping back", "concern"),
        "quality_concern": ("Concern about quality", "concern"),
        "short_baseline": ("Baseline too short", "none"),
        "not_measurable": ("Cannot be measured", "none"),
    },
    "tones": {"high": "concern", "low": "good", "none": "none"},
    "plurals": {"provider": "providers", "facility": "facilities", "service": "services"},
}


def number(value: float) -> str:
    """A figure that is already rounded, written out in full."""
    return format(Decimal(f"{value or 0:.10g}"), ",f").replace("-", MINUS)


def amount(value: float | None) -> str:
    """Cost, with no currency sign: the input's currency is unknown, and it may be bed-days."""
    if value is None:
        return "unknown"
    for size, name in ((1e9, "billion"), (1e6, "million")):
        if abs(value) >= size:
            return f"{number(value / size)} {name}"
    return number(round(value, 0 if abs(value) >= 10 else 1))


def rounded(value: float) -> float:
    """To three figures, for a sum of amounts that were rounded so."""
    return float(f"{value:.3g}")


def signed(text: str) -> str:
    return f"+{text}" if text not in ("0", "0%") and text[0].isdigit() else text


def percent(share: float) -> str:
    """Only a whole is 100%, and only nothing is 0%."""
    if 0 < share < 0.001:
        return "under 0.1%"
    return f"{number(round(share * 100, 0 if 0.1 <= abs(share) <= 0.99 else 1))}%"


def gap(ratio: float) -> str:
    """A ratio as how far it is from 1."""
    return signed(f"{number(round(ratio * 100 - 100))}%")


def stays(count: int | None) -> str:
    """A count that has been through the `about` mask."""
    return {None: "under 11", 0: "none", 20: "11 to 24"}.get(count, f"{count or 0:,}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else WORDS['plurals'].get(noun, f'{noun}s')}"


def words(name: str) -> str:
    """A snake_case key as a phrase."""
    phrase = re.sub(r"\bdrg", "DRG", name.replace("_", " "))
    return phrase[:1].upper() + phrase[1:]


def excess(found: Mapping[str, Any]) -> str:
    """A row of excesses.sql as a sentence."""
    who = f"{found['high']:,} of {counted(found['compared'], found['level'])}"
    size = amount(found["excess"])
    if found["measure"] == "days":
        return f"{who} kept patients clearly longer than expected, by {size} days in all."
    sentence = f"{who} cost clearly more than expected, by {size} in all."
    if found["level"] == "facility":
        return f"{sentence} Wages and accounting differ, so that need not reflect care."
    return sentence


def why_no_practices(sought: Mapping[str, Any]) -> str | None:
    """Why practices could not be sought, if they could not."""
    if not sought["has_orders"]:
        return "This source has no orders or itemised costs, so practices could not be sought."
    if sought["providers"] < 2 and sought["facilities"] < 2:
        return (
            "This source has no two providers or facilities to compare, "
            "so practices could not be sought."
        )
    return None


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (number, amount, rounded, signed, percent, gap, stays, counted, words, excess)
}


def templates(**known: Any) -> jinja2.Environment:
    """The templates in page/ and packet/, in which the input's text is always escaped."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("costvar", "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    environment.globals.update(known, **WORDS)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment
