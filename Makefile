PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
NATIVE := $(shell find native -name '*.cpp' -o -name '*.hpp')
PAGE := src/ariane/view/page
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno

.PHONY: install demo test lint format bench clean

install: .venv/installed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml CMakeLists.txt $(NATIVE) | $(BIN)/python
	$(PIP) --editable .
	touch $@

# An extra's packages alone: installing '.[test]' would compile the extension again.
.venv/extra-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -c "import tomllib; extras = tomllib.load(open('$<', 'rb'))['project']['optional-dependencies']; print(*extras['$*'], sep='\n')" > $@.txt
	$(PIP) --requirement $@.txt
	touch $@

demo: install
	$(BIN)/ariane queens 8
	$(BIN)/ariane cryptarithm 'SEND+MORE=MONEY'
	$(BIN)/ariane sudoku solve examples/sudoku.txt --unique
	$(BIN)/ariane queens 14 --count --stats

test: install .venv/extra-test
	$(BIN)/pytest --numprocesses auto

lint: install .venv/extra-test .venv/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(DENO) lint --quiet $(PAGE)
	$(DENO) fmt --quiet --line-width 100 --check $(PAGE)
	@$(BIN)/clang-format --dry-run --Werror $(NATIVE)

format: .venv/extra-lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(DENO) fmt --quiet --line-width 100 $(PAGE)
	@$(BIN)/clang-format -i $(NATIVE)

bench: install .venv/extra-bench
	$(BIN)/python -m benchmarks $(SUITES)

clean:
	rm -rf .venv build dist
