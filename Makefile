PYTHON ?= python3
VENV := .venv
DEV ?= .venv-dev

# The tests start many processes, each of which would otherwise compile every library anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo play quick test clients lint bench

demo: $(VENV)/ready  ## a whole game by mail between bots
	@$(VENV)/bin/adjudicator demo $(GAME)

play: $(VENV)/ready  ## the same, with a seat for you
	@$(VENV)/bin/adjudicator demo $(GAME) --play

quick: $(DEV)/ready  ## the tests that need no database, server or browser
	$(DEV)/bin/pytest -n auto --dist worksteal -m 'not slow and not long' $(ARGS)

test: $(DEV)/ready
	$(DEV)/bin/pytest -n auto --dist loadfile --no-loadscope-reorder -m 'not clients' $(ARGS)

clients: $(DEV)/ready  ## turns through real mail programs, and a spam filter's scores
	$(DEV)/bin/pytest -m clients tests/clients $(ARGS)

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports --no-logo

bench: $(DEV)/ready
	$(DEV)/bin/python -m benchmarks.worker
	$(DEV)/bin/python -m benchmarks.last_order
	$(DEV)/bin/python -m benchmarks.commands
	$(DEV)/bin/python -m benchmarks.engine
	$(DEV)/bin/python -m benchmarks.bots
	$(DEV)/bin/python -m benchmarks.waits
	$(DEV)/bin/python -m benchmarks.pages
	$(DEV)/bin/python -m benchmarks.phrasings

$(DEV)/ready: EXTRAS := [dev]
$(VENV)/ready $(DEV)/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "Installing into $(@D), which is needed only once..."
	@$(PYTHON) -m venv $(@D)
	@$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile --editable '.$(EXTRAS)'
	@touch $@
