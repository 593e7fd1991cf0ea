PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: prove test lint bench setup browser

prove: setup
	$(BIN)/extract prove

test: setup browser
	$(BIN)/pytest -n 2 --dist loadgroup

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: setup
	$(BIN)/python bench/run.py

setup: $(INSTALLED)
	$(BIN)/extract toolchain

# The page is tested in a real browser.
browser:
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || { \
	  echo "Installing Chromium"; apt-get update -qq && apt-get install -y -qq chromium >/dev/null; \
	} || { echo "The tests need Chromium on PATH: please install it." >&2; exit 2; }

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@
