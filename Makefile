PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
DEMO := $(BIN)/citegist --library .demo

.PHONY: demo test lint

demo: .venv/base
	$(DEMO) add examples/library
	$(DEMO) summarize okafor2018trees --sentences 3
	$(DEMO) suggest "People sleep less once the bedroom is warmer than 24 degrees [CITE]." --top 2
	$(DEMO) missing --top 2

test: .venv/dev
	$(BIN)/python -m pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	touch $@ .venv/base
