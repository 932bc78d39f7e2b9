"""A hospital's settings: those saved in costvar.yml, and those given as --vars."""

import re
from pathlib import Path
from typing import Any

import yaml

from costvar.cli.project import default_settings, input_tables
from costvar.inputs import InputProblem
from costvar.inputs.headers import listed, nearest

FILE = Path("costvar.yml")
_NULL = "tag:yaml.org,2002:null"
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SECRET_NAME = re.compile(r"passw|pwd|secret|token|^(source|url|uri|dsn|user|host)", re.I)
_SECRET_VALUE = re.compile(r"://[^/]*:.*@|\b(password|pwd)\s*=", re.I)
_NO_SECRETS = "A database's address and password go in $COSTVAR_SOURCE, and in no setting."


def saved(path: Path = FILE) -> dict[str, Any]:
    """The settings in the file, if there is one."""
    if (other := path.with_suffix(".yaml")).exists():
        raise InputProblem(f"{other} would not be read: settings are saved in {path}.")
    return parse(path.read_bytes(), str(path)) if path.exists() else {}


def parse(text: str | bytes, source: str) -> dict[str, Any]:
    """Each value stays as it was typed, where YAML would make `no` false and `010` eight.

    The project's own rules read numbers and dates from that text.
    """
    try:
        root = yaml.compose(text, yaml.SafeLoader)
        settings = _value(root, source) if root else None
    except (yaml.YAMLError, RecursionError) as error:
        # The library's own message quotes the line, which may hold a password.
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise InputProblem(
            f"{source} cannot be read as YAML{place}. Save it as UTF-8, indent with spaces, and "
            "put single quotes around a value that has punctuation."
        ) from None
    if not isinstance(settings, dict | None):
        raise InputProblem(f"{source} must give settings as name: value, such as coverage: 0.8.")
    defaults = default_settings()
    known = defaults | {"unit_tests": False}
    for name, value in (settings := settings or {}).items():
        if _SECRET_VALUE.search(f"{name} {value}"):
            raise InputProblem(f"{source} holds a password. {_NO_SECRETS}")
        if name not in known:
            advice = nearest(name, defaults) or f" The settings are {listed(defaults, 99)}."
            if _SECRET_NAME.search(name):
                advice = f" {_NO_SECRETS}"
            elif any(name in (table, *own.columns) for table, own in input_tables().items()):
                advice = " To map it, indent it under table_names or column_names."
            elif isinstance(value, dict) and value.keys() & defaults.keys():
                advice = " Remove that line, and start each setting under it at the margin."
            raise InputProblem(f"{source} has '{name}', which is not a setting.{advice}")
        if isinstance(known[name], bool):
            settings[name] = _BOOLEANS.get(str(value).lower(), value)
    return {name: known[name] if value is None else value for name, value in settings.items()}


def _value(node: yaml.Node, source: str) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, source) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return None if node.tag == _NULL else node.value
    found: dict[str, Any] = {}
    for key, value in node.value:
        place = f"Line {key.start_mark.line + 1} of {source}"
        if not isinstance(key, yaml.ScalarNode):
            raise InputProblem(f"{place} has a list or a mapping where a name should be.")
        _add(found, key.value, _value(value, source), place)
    return found


def _add(found: dict[str, Any], name: str, value: Any, place: str) -> None:
    """A mapping may come in pieces, as `costvar check` proposes it, but no value may change."""
    if isinstance(found.get(name), dict) and isinstance(value, dict):
        for inner in value:
            _add(found[name], inner, value[inner], place)
    elif found.setdefault(name, value) != value:
        raise InputProblem(f"{place} gives {name} a second, different value. Keep one.")
