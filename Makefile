BIN := .venv/bin
# "full" adds the tests marked slow, and draws more examples for each property.
DEPTH := quick

.PHONY: kernel test test-long lint fuzz bench

kernel:
	@scripts/install kernel

# The tests start hundreds of processes, which would each compile their imports again without bytecode.
test:
	@scripts/install test kernel
	PYTHONDONTWRITEBYTECODE= CLUEGRID_DEPTH=$(DEPTH) $(BIN)/pytest -n auto --dist worksteal \
		$(if $(filter quick,$(DEPTH)),-m "not slow")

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
	CLUEGRID_DEPTH=long $(BIN)/pytest tests/api/test_fuzz.py tests/notation tests/engine/test_engine.py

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
