"""Sets how many examples each test gets.

They are seeded: a few in `make test`, and more in `make test-slow`. `make fuzz` runs each test on
fresh input for some minutes.
"""

import os

from hypothesis import HealthCheck, settings

common = {"deadline": None, "suppress_health_check": list(HealthCheck)}
seeded = {"derandomize": True, "database": None, **common}
settings.register_profile("brief", max_examples=20, **seeded)
settings.register_profile("full", max_examples=100, **seeded)
settings.register_profile("long", max_examples=5_000, derandomize=False, **common)
settings.load_profile(os.environ.get("ECS_TETRIS_FUZZ", "brief"))
