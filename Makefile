# On Windows, run make from Git Bash. The installer of python.org provides `py`, but no `python3`.
ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
SCRIPTS = Scripts
else
PYTHON ?= python3
SCRIPTS = bin
endif
BIN = .venv/$(SCRIPTS)

.PHONY: demo test lint reference jars
.PHONY: test-benchmarks test-benepar test-browser test-current-neo4j test-extras test-install test-notebooks
.PHONY: test-server

demo: .venv/with-gowdb
	$(BIN)/gowdb ingest examples/repairs --metadata examples/repairs.csv --corpus demo
	$(BIN)/gowdb keywords --corpus demo --by bench --top 4
	@echo
	@echo "To see the graphs in Neo4j Browser: $(BIN)/gowdb browse --corpus demo"

test: .venv/with-test
	$(BIN)/python -m pytest -m "not processes"

test-server: .venv/with-test
	$(BIN)/python -m pytest -m processes

lint: .venv/with-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/actionlint.py

# The main tests, or only TESTS, on the Neo4j of tests/server/current_jars.txt.
test-current-neo4j: .venv/with-test
	$(BIN)/python -m pytest --current-neo4j -m "not private_server" $(TESTS)

# BERTopic would bring PyTorch, which it does not use when it is given vectors.
test-benchmarks: .venv/with-test .venv/with-benchmarks
	$(BIN)/uv pip install --quiet --python .venv --no-deps "bertopic>=0.17,<0.18"
	$(BIN)/python -m pytest tests/benchmarks

# Needs Chromium on PATH.
test-browser: .venv/with-test .venv/with-test-views
	$(BIN)/python -m pytest tests/browser

test-notebooks: .venv/with-test .venv/with-test-views
	$(BIN)/python -m pytest tests/notebooks

test-extras: .venv/with-test .venv/with-cluster
	$(BIN)/python -m pytest tests/extras

test-install: .venv/with-test
	$(BIN)/python -m pytest tests/install

# PyTorch takes several gigabytes, so it has an environment of its own.
test-benepar: .venv/with-gowdb
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python .venv-benepar
	$(BIN)/uv pip install --quiet --python .venv-benepar -e ".[benepar,test]"
	.venv-benepar/$(SCRIPTS)/python -m pytest tests/benepar

reference: .venv/with-gowdb
	$(BIN)/python scripts/write_reference.py

# Needs Maven.
jars: .venv/with-gowdb
	$(BIN)/python scripts/pin_jars.py

.venv/with-gowdb: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv -e .
	@echo > $@

.venv/with-%: .venv/with-gowdb
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv -e ".[$*]"
	@echo > $@
