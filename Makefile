PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
PLAYABLE := .venv/playable
ROUNDUP := .venv/roundup

.PHONY: demo play catalogs test lint check-install fuzz bench bench-bots bench-faults test-slow test-servers test-postgres

demo: $(READY)
	$(BIN)/pbem demo $(GAME)

# This installs only what playing needs, which is much less than the tests do.
play: $(PLAYABLE)
	$(BIN)/pbem demo $(GAME) --play

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m "not servers and not slow"

test-slow: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m "slow and not servers"

test-servers: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m servers

test-postgres: $(READY)
	$(BIN)/pytest -n auto --dist worksteal --postgres

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

catalogs: $(READY)
	$(BIN)/python -m translation.catalogs $(ADD)

check-install: $(READY)
	sh tests/check-install.sh

fuzz: $(READY)
	HYPOTHESIS_PROFILE=long $(BIN)/pytest -n auto tests/test_fuzz.py tests/club/clocks/test_state_machine.py tests/games/niya/test_rules.py \
		tests/games/samurai/test_rules.py tests/games/takenoko/test_rules.py

bench: $(READY) $(ROUNDUP)
	$(BIN)/python -m benchmarks.turns $(ROUNDUP)/bin
	$(BIN)/python -m benchmarks.stages
	$(BIN)/python -m benchmarks.starts
	$(BIN)/python -m benchmarks.latency
	$(BIN)/python -m benchmarks.sizes
	$(BIN)/python -m benchmarks.workers
	$(BIN)/python -m benchmarks.pictures
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.mails_per_turn
	$(BIN)/python -m benchmarks.week
	$(BIN)/python -m benchmarks.season
	$(BIN)/python -m benchmarks.worst_mail
	$(BIN)/python -m benchmarks.wordings

bench-bots: $(READY)
	$(BIN)/python -m benchmarks.bots

bench-faults: $(READY)
	$(BIN)/python benchmarks/faults.py

$(ROUNDUP): | $(READY)
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet roundup==2.6.0 || (rm -r $@; false)

$(READY): EXTRA := dev
$(PLAYABLE): EXTRA := web
$(READY) $(PLAYABLE): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pbem needs Python 3.11 or later; name one with make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$(EXTRA)]'
	touch $@
