"""Briefly and seeded by default. `make fuzz` runs each test on fresh input for some minutes."""

import os

from hypothesis import HealthCheck, settings

common = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("brief", max_examples=100, derandomize=True, database=None, **common)
settings.register_profile("long", max_examples=5_000, derandomize=False, **common)
settings.load_profile(os.environ.get("ECS_TETRIS_FUZZ", "brief"))
