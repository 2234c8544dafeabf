PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
IN_PARALLEL := --dist loadgroup --no-loadscope-reorder --numprocesses
AVX2 := NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx2,+bmi2,+fma NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR"

# Tests start many processes, and without bytecode each would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE
# Otherwise glibc gives each large array back to the system, and faults the next one in, page by page.
test test-slow: export GLIBC_TUNABLES := glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x20000000
# Spare BLAS threads spin while they wait, on cores that the other workers need.
test test-slow: export OPENBLAS_NUM_THREADS := 1

.PHONY: report workbench test test-slow kernels tools lint benchmark published lab notebooks pictures messages clean

report: $(VENV)/runtime-installed
	$(BIN)/warodds report

test: kernels tools
	$(BIN)/pytest $(IN_PARALLEL) 2 -m "not slow"

# A third worker keeps two cores busy while others wait for a browser or a cluster.
test-slow: kernels tools
	$(BIN)/pytest $(IN_PARALLEL) 3 -m slow

# From the source folder, since installing the tools beside it unlinks the package for a moment.
kernels: $(VENV)/runtime-installed
	PYTHONPATH=analysis $(BIN)/python tests/kernels.py

tools: $(VENV)/dev-installed

lint: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/dev-installed
	$(BIN)/python tests/benchmarks/simulation_speed.py
	if [ "$$(uname -m)" = x86_64 ]; then $(AVX2) $(BIN)/python tests/benchmarks/simulation_speed.py; fi
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/exact_speed.py
	$(BIN)/python tests/benchmarks/long_run.py
	$(BIN)/python tests/benchmarks/whole_commands.py
	$(BIN)/python tests/benchmarks/report_speed.py $(BESIDE)
	$(BIN)/python tests/benchmarks/fight_speed.py
	$(BIN)/python tests/benchmarks/compile_speed.py
	$(BIN)/python tests/benchmarks/reading_speed.py
	$(BIN)/python tests/benchmarks/pricing_scale.py
	$(BIN)/python tests/benchmarks/pricing_scale.py mixed
	$(BIN)/python tests/benchmarks/army_list.py
	$(BIN)/python tests/benchmarks/counters.py
	$(BIN)/python tests/benchmarks/effort.py
	$(BIN)/python tests/benchmarks/formula_error.py
	$(BIN)/python tests/benchmarks/habits.py
	$(BIN)/python tests/benchmarks/watch_speed.py
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/workbench_speed.py $(WARCRY)
	$(BIN)/python tests/benchmarks/why_and_lists.py
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/table_players.py
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/better_is_better.py
	if [ -n "$(BESIDE)" ]; then $(BIN)/python tests/benchmarks/fights_beside.py "$(BESIDE)"; fi
	if [ -n "$(BESIDE)" ]; then $(BIN)/python tests/benchmarks/balance_speed.py "$(BESIDE)"; fi
	if [ -n "$(WARCRY)" ]; then $(BIN)/python tests/benchmarks/warcry.py "$(WARCRY)"; fi
	if [ -n "$(AGE_OF_FANTASY)" ]; then $(BIN)/python tests/benchmarks/age_of_fantasy.py "$(AGE_OF_FANTASY)"; fi
	if [ -n "$(PROTOTYPE)" ]; then $(BIN)/python tests/benchmarks/table_speed.py "$(WARCRY)" "$(PROTOTYPE)"; fi
	if [ -n "$(BOOK_OF_WAR)" ]; then $(BIN)/python tests/benchmarks/book_of_war.py "$(BOOK_OF_WAR)"; fi

published: $(VENV)/runtime-installed
	$(BIN)/python reports/rebuild.py

# For a roster of your own: make workbench ROSTER=mine.xlsx
workbench: $(VENV)/workbench-installed
	$(BIN)/warodds workbench $(ROSTER)

lab: $(VENV)/lab-installed
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/jupyter lab notebooks

notebooks: $(VENV)/dev-installed
	$(BIN)/python tests/notebook_outputs.py

pictures: $(VENV)/dev-installed
	$(BIN)/python tests/pictures.py

messages: $(VENV)/dev-installed
	$(BIN)/python tests/messages.py

clean:
	rm -rf $(VENV) .tests_cache reports/latest

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "warodds needs Python 3.11 or later: try make PYTHON=python3.12")'
	@echo "Making a Python environment in $(VENV) and filling it: about a minute, the first time only."
	$(PYTHON) -m venv $(VENV)

$(VENV)/runtime-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable .
	@touch $@

$(VENV)/dev-installed: $(VENV)/runtime-installed
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	@touch $@

$(VENV)/lab-installed: $(VENV)/runtime-installed
	$(BIN)/pip install --quiet --editable ".[lab]"
	@touch $@

$(VENV)/workbench-installed: $(VENV)/runtime-installed
	$(BIN)/pip install --quiet --no-compile --editable ".[workbench]"
	@touch $@
