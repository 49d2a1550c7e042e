BIN := .venv/bin

.PHONY: kernel test test-long lint fuzz bench

kernel:
	@scripts/install kernel

test:
	@scripts/install test kernel
	$(BIN)/pytest -n auto

test-long:
	@scripts/install long kernel
	$(BIN)/pytest -W default tests/long/test_grpo.py

lint:
	@scripts/install lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/lint-imports

fuzz:
	@scripts/install test kernel
	CLUEGRID_FUZZ=long $(BIN)/pytest tests/api/test_fuzz.py tests/notation tests/engine/test_engine.py

bench:
	@scripts/install bench kernel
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
