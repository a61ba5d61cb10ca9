# These need only Python 3.11 or later. They create .venv when it is missing, or when its Python is older or gone.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
JAVASCRIPT := solver/cardcapture/javascript
NEW_ENOUGH := sys.version_info >= (3, 11)
VENV_IS_USABLE := $(if $(wildcard .venv/pyvenv.cfg),$(shell "$(BIN)/python" -c "import sys; print($(NEW_ENOUGH))"))

.PHONY: demo test lint always
.DELETE_ON_ERROR:

demo: .venv/has-solver
	$(BIN)/cardcapture solve 1

test: .venv/has-test
	$(BIN)/python -m pytest --numprocesses=logical --maxprocesses=4 --dist=loadfile

# The JavaScript checks need node 20.19 or later, and npm.
lint: .venv/has-lint $(JAVASCRIPT)/node_modules/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd $(JAVASCRIPT) && npm run --silent lint

.venv/pyvenv.cfg: $(if $(filter True,$(VENV_IS_USABLE)),,always)
	@$(PYTHON) -c "import sys; $(NEW_ENOUGH) or sys.exit('$(notdir $(PYTHON)) is Python %d.%d, and the solver needs 3.11 or later. Name a newer one: make demo PYTHON=python3.12' % sys.version_info[:2])"
	$(PYTHON) -m venv --clear .venv

.venv/has-solver: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@echo installed > $@

.venv/has-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@echo installed > $@

$(JAVASCRIPT)/node_modules/has-lint: $(JAVASCRIPT)/package.json
	cd $(JAVASCRIPT) && npm install --silent --no-audit --no-fund --no-package-lock
	@echo installed > $@
