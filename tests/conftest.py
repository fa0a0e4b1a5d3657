import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")

# Playwright keeps an event loop running in the test's thread, which Django would object to.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
