import os

from hypothesis import HealthCheck, settings

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=200, derandomize=True, **QUIET)
settings.register_profile("long", max_examples=5_000, **QUIET)
settings.load_profile(os.environ.get("CLUEGRID_FUZZ", "quick"))
