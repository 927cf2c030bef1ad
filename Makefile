PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal
# Name a node_modules in a folder above this one to use it as it is, with no install.
NODE_MODULES ?= node_modules
SCRIPTS := $(shell find src/icmkit/pages/static tests -name '*.js')
CHECKED_SCRIPTS = $(shell awk 'FNR == 1 && index($$0, "// @ts-check") == 1 { print FILENAME }' $(SCRIPTS))
SCRIPT_TESTS := $(wildcard tests/scripts/*.test.js)
# The longest files go first, so that no worker starts one when the others are nearly done.
LONGEST := tests/player/test_verdicts.py tests/player/test_cluster.py tests/web/test_static_site.py
LONG := $(filter-out $(LONGEST),$(wildcard tests/web/test_*.py tests/solvers/test_*.py))
TESTS := $(LONGEST) $(LONG) $(filter-out $(LONGEST) $(LONG),$(sort $(shell find tests -name 'test_*.py')))

.PHONY: demo serve site test test-scripts test-slow lint lint-scripts wheel-check bench

demo: .venv/installed
	$(BIN)/icmkit deal --stacks 5000,3000,2000 --prizes 500,300,200 --names Ann,Bo,Cy --currency GBP

serve: .venv/installed
	$(BIN)/icmkit serve $(ARGS)

site: .venv/installed
	PYTHONPATH=tools $(BIN)/python -m static_site

test: .venv/installed-dev test-scripts
	$(PYTEST) -m "not slow"

test-scripts:
	$(if $(SCRIPT_TESTS),node --test $(SCRIPT_TESTS))

test-slow: .venv/installed-dev
	$(PYTEST) -m slow $(TESTS)

lint: .venv/installed-dev lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: $(NODE_MODULES)
	$(NODE_MODULES)/.bin/eslint --max-warnings 0 --pass-on-no-patterns $(CHECKED_SCRIPTS)
	$(NODE_MODULES)/.bin/tsc --project tsconfig.json
	$(NODE_MODULES)/.bin/tsc --project tsconfig.worker.json

wheel-check: .venv/installed-dev
	bash .ci/check-wheel

bench: .venv/installed-bench site
	$(BIN)/python benchmarks/run.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

.venv/installed-bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@ .venv/installed

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	touch $@
