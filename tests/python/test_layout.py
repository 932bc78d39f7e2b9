"""The project's shape: which folder may feed which, and what a new connector needs."""

import json
import shutil
from graphlib import TopologicalSorter
from pathlib import PurePath

import pytest

from building import ROOT, build
from costvar.cli.project import input_tables

LAYERS = ["connectors", "staging", "intermediate", "quality", "marts"]


@pytest.fixture(scope="module")
def manifest(demo):
    return json.loads((demo.folder / "target/manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return {id: node for id, node in manifest["nodes"].items() if id.startswith("model.")}


def folder(node):
    return PurePath(node["original_file_path"]).parent.parts


def test_data_flows_down_the_layers_and_no_folders_feed_each_other(models):
    feeders = {}
    for model in models.values():
        parents = {folder(models[id]) for id in model["depends_on"]["nodes"] if id in models}
        feeders.setdefault(folder(model), set()).update(parents - {folder(model)})
    TopologicalSorter(feeders).prepare()
    layer = {at: LAYERS.index(at[1]) for at in feeders if at[0] == "models" and at[1:]}
    assert all(layer.get(parent, 0) <= layer[at] for at in layer for parent in feeders[at])


def test_lineage_starts_at_every_input_table(manifest, models):
    roots = {node["name"] for node in models.values() if not node["depends_on"]["nodes"]}
    assert roots == {"settings"}
    read = {id.split(".")[-1] for id in manifest["sources"] if manifest["child_map"][id]}
    assert read == set(input_tables())
    assert {f"model.costvar.input_{name}" for name in read} <= set(models)


def test_models_are_described_and_named_for_their_layer_and_only_marts_are_public(models):
    prefixes = {"staging": "stg_", "intermediate": "int_", "quality": "quality_"}
    for node in models.values():
        layer = folder(node)[1:2] and folder(node)[1]
        assert node["description"] and node["name"].startswith(prefixes.get(layer, ""))
        assert (node["access"] == "public") == (layer in ("marts", "publish"))


def test_every_check_has_one_shape_with_a_cause_and_an_action(demo, models):
    names = [node["name"] for node in models.values() if "quality" in folder(node)]
    checks = [demo.sql(f"from costvar_work.{name}") for name in names]
    assert len({tuple(check.columns) for check in checks}) == 1
    assert all(check[["detail", "action"]].notna().all(axis=None) for check in checks)


def test_staging_compiles_the_same_before_any_build(demo, tmp_path):
    fresh = build(tmp_path, "--select", "staging", command="compile")
    for path in (ROOT / "models/staging").glob("*.sql"):
        assert fresh.compiled(path.stem) == demo.compiled(path.stem)


def test_a_new_connector_is_one_new_folder(tmp_path):
    project = tmp_path / "project"
    for name in ("models", "python_models", "macros", "seeds"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "dbt_project.yml", project)
    files = {
        "connector_tiny": "{{ hand_over('tariff', own_tables('tiny', 'encounters costs drgs')) }}",
        "tiny_encounters": "select 'E1' as encounter_id",
        "tiny_costs": "select 'E1' as encounter_id, 12.5 as direct_cost",
        "tiny_drgs": "select 'E1' as encounter_id, 'MS' as drg_system, 470 as drg_code",
    }
    (project / "models/connectors/tiny").mkdir()
    for name, sql in files.items():
        (project / f"models/connectors/tiny/{name}.sql").write_text(sql)
    options = ["--project-dir", project, "--select", "+int_usable_stays"]
    built = build(tmp_path, *options, connector="tiny")
    query = "use costvar_work; select direct_cost, cost_basis from int_usable_stays, stg_provenance"
    assert built.sql(query).to_numpy().tolist() == [[12.5, "tariff"]]
