"""costvar.yml, and the options over it."""

import pytest

from costvar import cli
from costvar.cli import running, settings
from costvar.inputs import InputProblem


def test_values_stay_as_they_were_typed():
    text = """
        period_start: 2024-01-01
        provider_names: no
        coverage:
        input_terms: {flag: {N: no, 010: yes, null: unknown}}
        column_names: {encounter_id: [ON, 1.10]}
    """
    assert settings.parse(text, "costvar.yml") == {
        "period_start": "2024-01-01",
        "provider_names": False,
        "coverage": 0.5,
        "input_terms": {"flag": {"N": "no", "010": "yes", "null": "unknown"}},
        "column_names": {"encounter_id": ["ON", "1.10"]},
    }


def test_a_mapping_may_be_pasted_in_pieces():
    text = "column_names: {costs: {charge: A}}\ncolumn_names: {costs: {quantity: B}, age: C}"
    assert settings.parse(text.encode("utf-16"), "") == {
        "column_names": {"costs": {"charge": "A", "quantity": "B"}, "age": "C"}
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "colum_names: {}",
            "has 'colum_names', which is not a setting. Did you mean column_names?",
        ),
        ("seed: 1\nseed: 2", "Line 2 of costvar.yml gives seed a second, different value"),
        ("table_names:\n  costs: a\n  costs: b", "Line 3 of costvar.yml gives costs a second"),
        ("table_names:\ncosts: a", "indent it under table_names"),
        ("vars:\n  seed: 1", "start each setting under it at the margin"),
        ("- seed", "must give settings as name: value"),
        ("seed: 1\ninput_dir: 'hunter2", "cannot be read as YAML at line 2"),
        ("seed: &a [*a]", "cannot be read as YAML"),
        ("password: hunter2", "$COSTVAR_SOURCE"),
        ("input_database: postgresql://me:hunter2@db/edw", "holds a password"),
    ],
)
def test_a_fault_is_a_sentence_that_quotes_no_value(text, said):
    with pytest.raises(InputProblem) as problem:
        settings.parse(text, "costvar.yml")
    assert said in str(problem.value) and "hunter2" not in str(problem.value)


@pytest.mark.parametrize("more", [[], ["--verdicts-only"]])
def test_options_outrank_vars_and_those_the_file(more, tmp_path, monkeypatch):
    given = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.disk, "create_files_private", lambda: None)
    monkeypatch.setenv("COSTVAR_DATABASE", "costvar.yml")
    monkeypatch.setattr(running, "dbt_build", lambda *a: given.append(a[1]) or running.Outcome())
    (tmp_path / "c/latest").mkdir(parents=True)
    (tmp_path / "costvar.yml").write_text("input_dir: in\noutput_dir: a\nseed: 1\nmax_lag: 1")

    cli.main(["build", "--vars", "{seed: 2, output_dir: b}", "--output-dir", "c", *more])

    folders = {"input_dir": str(tmp_path / "in"), "output_dir": str(tmp_path / "c")}
    assert given == [folders | {"seed": "2", "max_lag": "1"}]


def test_a_file_that_would_be_overlooked_is_refused(tmp_path):
    (tmp_path / "costvar.yaml").write_text("seed: 1")
    with pytest.raises(InputProblem, match="would not be read"):
        settings.saved(tmp_path / "costvar.yml")
