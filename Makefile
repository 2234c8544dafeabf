PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: report test test-slow lint benchmark pictures clean

report: $(VENV)/runtime-installed
	$(BIN)/warodds report

test: $(VENV)/dev-installed
	$(BIN)/pytest -m "not slow"

test-slow: $(VENV)/dev-installed
	$(BIN)/pytest -m slow

lint: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/dev-installed
	$(BIN)/python tests/benchmarks/simulation_speed.py
	$(BIN)/python tests/benchmarks/fight_speed.py
	$(BIN)/python tests/benchmarks/reading_speed.py
	$(BIN)/python tests/benchmarks/pricing_scale.py

# The charts that the README shows.
pictures: $(VENV)/runtime-installed
	$(BIN)/warodds chart uw melee-hit --attacker-as 1..10 --defender-as 1..10 --charge no,yes -o reports/melee-hit.svg
	$(BIN)/warodds chart naw fire --attacker Firefly --attacker "M4A1 Sherman" --attacker "M26 Pershing" \
		--attacker "M5 Stuart" --distance 1..12 --defender Tiger -o reports/against-a-tiger.svg

clean:
	rm -rf $(VENV) reports/latest

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "warodds needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/runtime-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ $(VENV)/runtime-installed
