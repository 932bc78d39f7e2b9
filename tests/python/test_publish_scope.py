"""Which selections may publish, on a small graph whose answers can be read off."""

import duckdb
import pytest
from jinja2 import Environment

from building import ROOT
from costvar.publish.relations import fingerprint
from costvar.publish.scope import difference

PARENTS = {
    "stays": [],
    "fit": ["stays"],
    "scores": ["fit"],
    "verdict_source": [],
    "findings": ["fit", "verdict_source"],
    "publish": ["scores", "findings"],
    "stays_test": ["stays"],
    "findings_test": ["findings", "stays"],
}
EVERYTHING = set(PARENTS)
VERDICTS = {"verdict_source", "findings", "findings_test", "publish"}


def plan(selected):
    nodes = {
        f"model.costvar.{name}": {
            "unique_id": f"model.costvar.{name}",
            "name": name,
            "relation_name": name,
            "package_name": "costvar",
            "resource_type": "test" if name.endswith("_test") else "model",
            "depends_on": {"nodes": [f"model.costvar.{parent}" for parent in parents]},
        }
        for name, parents in PARENTS.items()
    }
    macros = (ROOT / "macros/publication_plan.sql").read_text()
    found = {"marts": {}, "kept": {}}
    module = Environment(extensions=["jinja2.ext.do"]).from_string(macros).module
    module.add_scope(found, nodes, {f"model.costvar.{name}" for name in selected})
    return found


@pytest.mark.parametrize(
    ("selected", "scope"),
    [
        (EVERYTHING, "whole"),
        (VERDICTS, "verdicts"),
        (EVERYTHING - {"stays"}, "part"),
        (EVERYTHING - {"stays_test"}, "part"),
        (VERDICTS - {"findings_test"}, "part"),
        (VERDICTS - {"findings"}, "part"),
        (VERDICTS | {"fit"}, "part"),
        ({"publish"}, "part"),
    ],
)
def test_only_a_whole_build_or_the_verdicts_path_may_publish(selected, scope):
    assert plan(selected)["scope"] == scope


def test_verdicts_rest_on_the_other_marts_and_on_what_their_models_read():
    assert set(plan(VERDICTS)["kept"]) == {"fit", "scores"}


def test_any_change_but_the_verdicts_is_named():
    run = {"costvar_version": "1", "settings": {"coverage": 0.5}, "fingerprints": {"fit": "7"}}
    assert difference(run, run) is None
    assert "no published run" in difference(run, None)
    assert "costvar 0" in difference(run, run | {"costvar_version": "0"})
    assert "coverage" in difference(run, run | {"settings": {"coverage": 0.8}})
    assert "table fit" in difference(run, run | {"fingerprints": {"fit": "8"}})


def test_a_fingerprint_follows_the_rows_and_not_their_order():
    def of(rows):
        return fingerprint(duckdb.connect(), f"(from (values {rows}) as given (id, rows))")

    assert of("(1, 'a'), (2, 'b')") == of("(2, 'b'), (1, 'a')")
    assert of("(1, 'a'), (2, 'b')") != of("(1, 'b'), (2, 'a')")
    assert of("(1, 'a'), (2, 'b')") != of("(3, 'a'), (2, 'b')")
    assert of("(1, 'a'), (1, 'a')") != of("(2, 'a'), (2, 'a')")
