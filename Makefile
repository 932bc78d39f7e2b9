PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python

.PHONY: build quick test lint docs bench database spark requirements

# Analyse the demo hospital, or pass settings: make build VARS='{input_dir: /data/extract}'
build: .venv/installed
	$(BIN)/dbt build $(if $(VARS),--vars '$(VARS)')

test: .venv/installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python .ci/lint_sql.py $(SQL)

# Lint, with sqlfluff only on SQL that has changed since the last commit, and the tests that start no dbt.
quick: .venv/installed-dev
	$(MAKE) --no-print-directory lint SQL=--changed
	COSTVAR_QUICK=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal --quiet -r fE

docs: .venv/installed
	$(BIN)/dbt docs generate $(if $(VARS),--vars '$(VARS)')
	$(BIN)/dbt docs serve

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

database: .venv/installed
	$(INSTALL) --constraint requirements.txt --editable '.[database]'

spark: .venv/installed
	@"$${JAVA_HOME:+$$JAVA_HOME/bin/}java" -version >/dev/null 2>&1 || \
		{ echo "Spark needs Java 17 or later, and none was found. Install it, then run make spark again."; exit 1; }
	$(INSTALL) --constraint requirements.txt --editable '.[spark]'

# Pin every package anew, for all platforms.
requirements: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras pyproject.toml --output-file requirements.txt

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/uv
	$(INSTALL) --constraint requirements.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --constraint requirements.txt --editable '.[dev]'
	touch $@
