"""Writes small hospitals as files, and builds only the models that read them."""

import re
import textwrap

from building import build

INPUT_MODELS = (
    "+quality_input +int_stay_drgs +int_stay_details +int_codes +stg_panel +quality_verdicts"
)


def write(folder, **tables):
    """Write each table's text as <table>.csv."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def lines(header, rows):
    return "\n".join([header, *rows]) + "\n"


def bare(stays=20):
    """The least that costvar takes."""
    return {
        "encounters": lines("encounter_id", [f"E{n}" for n in range(stays)]),
        "costs": lines("encounter_id,direct_cost", [f"E{n},{100 + n}" for n in range(stays)]),
        "drgs": lines("encounter_id,drg_system,drg_code", [f"E{n},MS,470" for n in range(stays)]),
    }


def read_input(folder, *more_models, **settings):
    selection = ["--select", INPUT_MODELS, *more_models, "--indirect-selection", "cautious"]
    return build(folder, *selection, **settings)


def rows(built, query):
    """A query's rows as tuples, with None for null. Table names need no schema."""
    frame = built.sql(f"use costvar_work; {query}").astype(object)
    return list(frame.where(frame.notna(), None).itertuples(index=False, name=None))


def stops(built, model):
    """Every sentence with which this model would stop the build."""
    checks = f"({built.compiled(model)}\n)"
    query = f"select concat_ws(' ', detail, action) from {checks} where stop_order > 0"
    return [sentence for (sentence,) in rows(built, query)]


def the_failure(built):
    """The message of a build that must have had one failure and no traceback."""
    assert "Completed with 1 error," in built.log
    assert "Traceback" not in built.log
    return re.findall(r"Compilation Error in model .*\n\s*(.*)", built.log)[-1]
