PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin

.PHONY: install run test test-slow test-all lint constraints

install:
	$(PYTHON) install.py dev

run:
	$(PYTHON) install.py
	$(BIN)/payan serve

# A worker keeps a whole file, so that its fixtures are made once, and computes on one core.
test: install
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -m "not slow" -n $(WORKERS) --dist loadfile

test-slow: install
	$(BIN)/python -m pytest -m slow

test-all: test test-slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins CI to the versions in .venv, less local labels such as +cpu, which PyPI does not have.
constraints: install
	$(BIN)/python -m pip list --format=freeze --exclude-editable --exclude pip > .venv/frozen
	{ echo "# The versions that CI installs. Refresh with: make constraints"; \
	  sed 's/+.*//' .venv/frozen; } > .ci/constraints.txt
