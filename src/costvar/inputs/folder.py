"""Finds each table's files in the input folder."""

import re
from fnmatch import fnmatch
from pathlib import Path

from costvar.inputs import InputProblem, delta
from costvar.inputs.headers import listed, name_key

_TEXT = (".csv", ".tsv", ".txt")
SUFFIXES = (".parquet", ".xlsx", *_TEXT, *(f"{suffix}.gz" for suffix in _TEXT))
# Lock files, notes, and what file systems and exports leave behind. Anything else may hold rows.
_LITTER = re.compile(
    r"(\._|\.~|~\$|readme|license|_committed_|_started_).*|.*\.(md|pdf|crc|ini|log|sql|docx|swp)"
    r"|\.(ds_store|git\w*|keep|ipynb_checkpoints)|_(success|(common_)?metadata|_macosx)|thumbs\.db"
    r"|(truth|.*(manifest|schema|metadata))\.json|.*manifest|notes?\.txt"
    r"|.*\.(png|jpe?g|svg|pptx|py|r|sas|sh|ipynb|ya?ml)"
    r"|.*\.(metadata|md5|sha\d+)|.*:zone\.identifier",
    re.I,
)


def entries(folder: Path) -> list[Path]:
    """What a folder holds, without its litter."""
    return sorted(path for path in folder.iterdir() if not _LITTER.fullmatch(path.name))


def find_files(folder: Path, name: str) -> list[Path]:
    """The files of the table called `name`, which may also be a file's name or a pattern."""
    if "*" in name:
        places = [path for path in entries(folder) if fnmatch(path.name.lower(), name.lower())]
    else:
        places = [path for path in entries(folder) if _is_named(path, name)]
        places = [path for path in places if path.is_dir() or is_readable(path)] or places
        # Verdicts add up across files. Two copies of any other table would count twice.
        if len(places) > 1 and name != "verdicts":
            raise InputProblem(
                f"The input holds {name} more than once: {listed(path.name for path in places)}. "
                f"Keep one, or put the parts of the table together in the folder {name}/."
            )
    files = [file for place in places for file in files_under(place)]
    for file in files:
        if not is_readable(file):
            raise InputProblem(
                f"{file.relative_to(folder)} is not a kind of file that costvar reads. "
                "Save it as .parquet, .csv, .csv.gz, .tsv, .txt or .xlsx."
            )
    return files


def data_files(path: Path) -> list[Path]:
    """The file, or those in the folder, that costvar can read, apart from verdicts."""
    files = entries(path) if path.is_dir() else [path]
    return [file for file in files if is_readable(file) and not _is_named(file, "verdicts")]


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / delta.LOG).is_dir():
        return delta.current_files(path)
    if path.name == "_temporary" and any(file.is_file() for file in path.rglob("*")):
        raise InputProblem(
            f"{path.parent.name} holds _temporary, so its export did not finish. Export it again."
        )
    return [file for entry in entries(path) for file in files_under(entry)]


def _is_named(path: Path, name: str) -> bool:
    return name_key(name) in (name_key(path.name), name_key(path.name.split(".")[0]))


def is_readable(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)
