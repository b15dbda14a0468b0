PYTHON ?= python3
BIN := .venv/bin
QUICK := $(addprefix tests/,kernels models formats flight control analysis ui released) \
	--ignore tests/kernels/test_cache.py

# Containers often set it, and then each of the tests' many processes compiles the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab quick test lint bench validate notebooks book wheels lowest

lab: .venv/lab.installed
	$(BIN)/rocketlab start $(ARGS)

quick: .venv/all.installed
	$(BIN)/pytest -n 2 --dist worksteal $(QUICK) $(ARGS)

# Four workers keep two cores busy, since browser tests often wait.
test: .venv/all.installed
	$(BIN)/pytest -n 4 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/all.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/all.installed
	$(BIN)/python -m pip install -q -e ".[peers]"
	$(BIN)/python -m tests.benchmarks $(ARGS)

validate: .venv/all.installed
	$(BIN)/python -m tests.validation

notebooks: .venv/all.installed
	$(BIN)/python tools/execute_notebooks.py $(ARGS)

book: .venv/book.installed
	$(BIN)/python -m tools.book $(ARGS)

wheels: .venv/platforms.installed
	$(BIN)/python tools/check_wheels.py $(ARGS)

lowest: .venv/lowest.installed
	.venv/lowest/bin/pytest $(or $(ARGS),$(QUICK))

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/lab.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary -e .
	touch $@

.venv/book.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary -e ".[book]"
	touch $@ .venv/lab.installed

.venv/all.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary -e ".[test,lint]"
	touch $@ .venv/lab.installed

.venv/platforms.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install uv
	touch $@

# In two steps, since the test tools have no lower bounds and should be recent.
.venv/lowest.installed: .venv/platforms.installed
	$(BIN)/uv venv --clear --seed --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile -q --python .venv/lowest --resolution lowest-direct --only-binary :all: \
		--upgrade pyproject.toml -o .venv/lowest/pins.txt
	$(BIN)/uv pip install --python .venv/lowest -c .venv/lowest/pins.txt -e ".[test]"
	touch $@
