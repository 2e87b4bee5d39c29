PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
DEMO := $(BIN)/citegist --library .demo

DATA ?= ../shared/data

.PHONY: demo test lint bench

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

bench: .venv/dev
	$(INSTALL) ".[bench]"
	$(BIN)/python benchmarks/speed.py $(DATA)
	$(BIN)/python benchmarks/pdf.py $(DATA)/files/pdf_nlp

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	touch $@ .venv/base
