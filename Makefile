# Paths here are relative, so the folder's own path may hold spaces.
BIN := .venv/bin
PYTHON ?= $(shell for name in python3 python3.11 python3.12 python3.13 python3.14 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# Pass options with ARGS, as in: make run ARGS="--port 8080"
.PHONY: run start test evals faults fuzz hindsight test-hindsight bench train lint

run: .venv/installed
	@exec $(BIN)/backdesk up --demo $(ARGS)

start: .venv/installed
	@exec $(BIN)/backdesk up $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest $(ARGS)

# With GROQ_API_KEY set, these run against the real model. K=3 repeats each case, and reports pass^3.
evals: .venv/installed-dev
	EVALS_WITH_MODEL=1 $(if $(K),EVALS_REPEAT=$(K)) $(BIN)/python -m pytest tests/evals $(ARGS)

faults: .venv/installed-dev
	$(BIN)/python -m tests.faults $(ARGS)

fuzz: .venv/installed-dev
	$(BIN)/python -m tests.fuzz $(ARGS)

hindsight: .venv/installed
	@exec $(BIN)/backdesk hindsight $(ARGS)

# Starts a server of its own, unless TEST_HINDSIGHT_URL names one.
test-hindsight: .venv/installed-dev
	$(BIN)/python -m pytest tests/memory -m "hindsight or not hindsight" $(ARGS)

# Each speed target against its baseline. ARGS names rows, as in: make bench ARGS="turn poll"
bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

# Builds the guest reader's weights from training/corpus. A run that is stopped goes on where it was.
train: .venv/installed-train
	$(BIN)/python -m training $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each step leaves its mark last, so one that was interrupted is done again.
.venv/created:
	@test -n "$(PYTHON)" || { echo "Backdesk needs Python 3.11 or newer. Name one with PYTHON=..." >&2; exit 1; }
	@"$(PYTHON)" -m venv --clear .venv
	@touch $@

.venv/installed: .venv/created pyproject.toml constraints.txt
	@echo "Installing Backdesk and its libraries into .venv. This takes a minute or two."
	@$(INSTALL) .
	@touch $@

.venv/installed-dev: .venv/created pyproject.toml constraints.txt
	@echo "Installing Backdesk and its test tools into .venv. This takes a minute or two."
	@$(INSTALL) ".[dev]"
	@touch .venv/installed $@

.venv/installed-train: .venv/created pyproject.toml constraints.txt
	@echo "Installing Backdesk and PyTorch into .venv. This takes a few minutes."
	@$(INSTALL) ".[train]"
	@touch .venv/installed $@
