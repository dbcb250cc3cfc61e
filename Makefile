# Each target installs what it needs first. Choose a game with GAME=pong, and pass
# any other options with ARGS="--on v1".
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
NPM_INSTALLED := node_modules/.package-lock.json
PXT := tests/makecode/pxt
PXT_INSTALLED := $(PXT)/node_modules/.package-lock.json

.PHONY: play demo build flash test test-slow lint bench install lock clean

play: build
	$(BIN)/bitarcade play $(GAME) $(ARGS)

demo: $(INSTALLED)
	$(BIN)/bitarcade demo $(GAME) $(ARGS)

build: $(INSTALLED)
	$(BIN)/bitarcade build $(GAME)

flash: $(INSTALLED)
	$(BIN)/bitarcade flash $(GAME) $(ARGS)

test: $(INSTALLED)-dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow" $(ARGS)

test-slow: $(INSTALLED)-dev $(if $(shell command -v npm),$(PXT_INSTALLED))
	$(BIN)/pytest -n auto --dist worksteal -m slow $(ARGS)

lint: $(INSTALLED)-dev $(NPM_INSTALLED)
	node_modules/.bin/eslint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy tools sim_stubs
	$(BIN)/mypy --config-file firmware/mypy.ini
	MYPYPATH=lib $(BIN)/mypy --config-file firmware/mypy.ini games/starter/main.py
	for task in games/tasks/*_task; do \
		MYPYPATH=lib:games $(BIN)/mypy --config-file firmware/mypy.ini $$task/main.py || exit; done

bench: $(INSTALLED)-dev $(PXT_INSTALLED)
	$(BIN)/python -m bench $(ARGS)

install: $(INSTALLED)-dev

lock: $(INSTALLED)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.10 --extra dev --no-header \
		--no-annotate pyproject.toml --output-file requirements.lock

clean:
	rm -rf .venv node_modules $(PXT)/node_modules build dist

$(NPM_INSTALLED): package.json package-lock.json
	npm ci --no-audit --no-fund

$(PXT_INSTALLED): $(PXT)/package.json $(PXT)/package-lock.json
	npm ci --prefix $(PXT) --ignore-scripts --no-audit --no-fund

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable .
	touch $@

$(INSTALLED)-dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[dev]"
	touch $@ $(INSTALLED)
