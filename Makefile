BIN := .venv/bin

.PHONY: test test-long lint fuzz bench

test:
	@scripts/install test
	$(BIN)/pytest

test-long:
	@scripts/install long
	$(BIN)/pytest -W default tests/long/test_grpo.py

lint:
	@scripts/install lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/lint-imports

fuzz:
	@scripts/install test
	CLUEGRID_FUZZ=long $(BIN)/pytest tests/test_fuzz.py tests/test_notation.py tests/test_engine.py

bench:
	@scripts/install bench
	$(BIN)/python benchmarks/solving.py
	$(BIN)/python benchmarks/grouping.py
	$(BIN)/python benchmarks/knights.py
	$(BIN)/python benchmarks/counting.py
	$(BIN)/python benchmarks/startup.py
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/reasoning.py
	$(BIN)/python benchmarks/generating.py
	$(BIN)/python benchmarks/serving.py
	$(BIN)/python benchmarks/billing.py
