PYTHON ?= python3
# Three environments: the package on the Python at hand, which is enough to prove and to fetch other
# Pythons; everything on 3.12, which the game engine needs; and the package on the oldest Python.
BASE := .venv-base
MAIN := .venv
OLDEST := .venv-3.11
PINNED := install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt
# Bytecode is written for what is imported. Without it, each of the tests' processes compiles again.
unexport PYTHONDONTWRITEBYTECODE
# The tests whose result depends on the version of Python.
BY_VERSION := tests/compiler --ignore tests/compiler/test_python_versions.py \
  --ignore tests/compiler/test_primitives.py --ignore tests/compiler/test_fast_copies_in_proofs.py \
  tests/differential/test_refusals.py \
  tests/differential/test_corpus.py::test_sums_are_those_of_this_python \
  tests/runner/test_loader.py::test_modules_may_be_released_while_they_are_listed \
  tests/runner/test_logs.py tests/certificates/test_logs.py tests/certificates/test_pythons.py

.PHONY: prove test test-main test-oldest test-slow lint bench setup runtime browser environments

prove: setup
	$(BASE)/bin/extract prove

test: test-main test-oldest

# A third worker uses the two cores while another waits for a browser or a limit.
test-main: $(MAIN)/.installed runtime browser
	$(MAIN)/bin/pytest -n 3 --dist loadgroup -m "not slow"

test-oldest: $(OLDEST)/.installed runtime
	$(OLDEST)/bin/pytest $(BY_VERSION)

# What CI has no time for. Run it before a release, and after a change to the runtime.
test-slow: environments
	$(MAIN)/bin/pytest -n 2 --dist loadgroup -m slow

lint: $(MAIN)/.installed
	$(MAIN)/bin/ruff check .
	$(MAIN)/bin/ruff format --check .
	$(MAIN)/bin/mypy
	$(MAIN)/bin/lint-imports --no-cache

# GAME is the folder of a game to search and to record, such as bp35.
bench: setup $(MAIN)/.installed
	@missed=0; \
	for script in run.py everyday.py logs.py "search.py $(GAME)" $(if $(GAME),"record.py $(GAME)"); do \
	  $(MAIN)/bin/python bench/$$script || missed=1; \
	done; exit $$missed

environments: $(MAIN)/.installed setup browser $(OLDEST)/.installed

setup: $(BASE)/.installed
	$(BASE)/bin/extract toolchain

runtime: setup
	$(BASE)/bin/python -m tests.runtime

# The page is tested in a real browser.
browser:
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || { \
	  echo "Installing Chromium"; apt-get update -qq && apt-get install -y -qq chromium >/dev/null; \
	} || { echo "The tests need Chromium on PATH: please install it." >&2; exit 2; }

$(BASE)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv --clear $(BASE)
	$(BASE)/bin/pip $(PINNED) --editable .
	touch $@

$(MAIN)/.installed: $(BASE)/.installed
	python="$$($(BASE)/bin/python -m tests.interpreters 3.12)" && "$$python" -m venv --clear $(MAIN)
	$(MAIN)/bin/pip $(PINNED) --editable '.[dev,arc]'
	touch $@

$(OLDEST)/.installed: $(BASE)/.installed
	python="$$($(BASE)/bin/python -m tests.interpreters 3.11)" && "$$python" -m venv --clear $(OLDEST)
	$(OLDEST)/bin/pip $(PINNED) --editable . jsonschema pytest pytest-xdist
	touch $@
