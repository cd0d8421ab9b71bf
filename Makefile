PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
NATIVE := $(shell find native -name '*.cpp' -o -name '*.hpp')
PAGES := src/ariane/view/page playground/page playground/python.mjs
WASM := build/wasm
WASM_TOOLS := $(WASM)/tools/bin
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
ROUNDS = 5
TESTS = $(addprefix tests/,cp flatzinc graphs lcg local portfolio presolve prolog puzzles sat)
# Between them, these use every dependency and every extra.
LOWEST_TESTS = $(addprefix tests/,cli/test_completion.py cli/test_files.py cli/test_help.py \
  cli/test_reference.py cp/test_cpsat.py cp/test_pandas.py parallel/test_cluster.py \
  parallel/test_commands.py \
  parallel/test_streams.py prolog/test_terminal.py puzzles/sudoku/test_sheets.py sat/test_command.py \
  view/test_print.py::test_a_pdf_fits_a_page_and_holds_its_text)
# Each engine's answers, checked with nothing but pytest.
PYODIDE_TESTS = $(addprefix tests/,playground/in_pyodide.py cp/test_propagators.py \
  lcg/test_globals.py lcg/test_linear.py lcg/test_scheduling.py local/test_search.py \
  portfolio/test_routing.py prolog/test_syntax.py prolog/clpfd/test_brute_force.py \
  prolog/clpfd/test_machine.py puzzles/test_queens.py puzzles/sudoku/test_solving.py \
  sat/test_counting.py sat/test_parity.py)
# These need a thread, the vector kernels or the public problem files.
NOT_IN_PYODIDE = --deselect tests/puzzles/test_queens.py::test_limits \
  $(addprefix --deselect tests/puzzles/sudoku/test_solving.py::test_,every_public published the_portable)

.PHONY: install demo test test-lowest sanitized-build sanitize fuzz lint format bench clean \
  playground test-pyodide test-browsers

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

# The oldest versions that we allow, in a folder that comes before .venv on the path.
build/lowest.txt: pyproject.toml | $(BIN)/python
	rm -rf build/lowest && mkdir -p build/lowest
	$(BIN)/python -m tests.lowest > $@.new
	$(PIP) --target build/lowest --no-compile --no-warn-conflicts --requirement $@.new
	mv $@.new $@

# A newer version in .venv may declare a pytest plugin that the older one lacks.
test-lowest: install .venv/extra-test build/lowest.txt
	PYTHONPATH="$(CURDIR)/build/lowest" PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 \
	  $(BIN)/pytest -p xdist -p timeout --numprocesses auto $(LOWEST_TESTS)

# Built in a folder of its own, and used only under fuzz/sanitized.
sanitized-build: .venv/extra-sanitize
	$(BIN)/cmake -S . -B build/sanitize -G Ninja --log-level WARNING -DARIANE_SANITIZE=ON \
	  -DCMAKE_CXX_COMPILER=g++ -DCMAKE_MAKE_PROGRAM="$(CURDIR)/$(BIN)/ninja" \
	  -DPython_EXECUTABLE="$(CURDIR)/$(BIN)/python" \
	  -Dnanobind_DIR="$$($(BIN)/python -m nanobind --cmake_dir)"
	$(BIN)/cmake --build build/sanitize -- --quiet

# --capture=sys lets a report through.
sanitize: install .venv/extra-test sanitized-build
	fuzz/sanitized $(BIN)/pytest --numprocesses auto --capture=sys --timeout 1200 $(TESTS)

fuzz: install .venv/extra-test sanitized-build
	fuzz/sanitized $(BIN)/python -m fuzz $(SEED:%=--seed %) --rounds $(ROUNDS) $(TARGETS)

# Emscripten and Python must be those of the Pyodide in playground/package.json. The downloads stay,
# since the site takes licences from them.
$(WASM)/tools/installed:
	CONDA_PKGS_DIRS="$(CURDIR)/$(WASM)/downloads" micromamba create --yes --quiet \
	  --prefix "$(CURDIR)/$(WASM)/tools" --channel conda-forge emscripten=4.0.9 python=3.13 pip
	$(WASM_TOOLS)/pip install --quiet --root-user-action=ignore cmake ninja 'nanobind>=3.0,<4' \
	  'scikit-build-core>=1.0'
	touch $@

playground/node_modules/installed: playground/package-lock.json | $(WASM)/tools/installed
	cd playground && PATH="$(CURDIR)/$(WASM_TOOLS):$$PATH" npm ci --silent --ignore-scripts
	touch $@

SITE_SOURCES = $(shell find src/ariane playground examples docs/images docs/gallery.md \
  \( -name __pycache__ -o -name node_modules -o -name '*.so' \) -prune -o -type f -print)

build/playground/index.html: $(WASM)/tools/installed playground/node_modules/installed \
  pyproject.toml CMakeLists.txt $(NATIVE) $(SITE_SOURCES)
	$(WASM_TOOLS)/python -m playground.wheel
	$(WASM_TOOLS)/python -m playground.site

playground: build/playground/index.html

$(WASM)/pytest: | $(WASM)/tools/installed
	$(WASM_TOOLS)/pip install --quiet --root-user-action=ignore --target $@ 'pytest>=8'

test-pyodide: playground $(WASM)/pytest
	PYTHONPATH="$(CURDIR)/$(WASM)/packages:$(CURDIR)/$(WASM)/pytest" $(WASM_TOOLS)/node \
	  playground/python.mjs -m pytest -q -p no:cacheprovider -p no:faulthandler --capture=sys \
	  -W 'ignore:Unknown config option' -p tests.playground.share $(PYODIDE_TESTS) $(NOT_IN_PYODIDE)

test-browsers: install .venv/extra-test playground
	$(BIN)/pytest tests/playground/in_browsers.py

lint: install .venv/extra-test .venv/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(DENO) lint --quiet $(PAGES)
	$(DENO) fmt --quiet --line-width 100 --check $(PAGES)
	@$(BIN)/clang-format --dry-run --Werror $(NATIVE)

format: .venv/extra-lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(DENO) fmt --quiet --line-width 100 $(PAGES)
	@$(BIN)/clang-format -i $(NATIVE)

bench: install .venv/extra-bench
	$(BIN)/python -m benchmarks $(SUITES)

clean:
	rm -rf .venv build dist playground/node_modules
