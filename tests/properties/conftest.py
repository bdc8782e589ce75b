from hypothesis import HealthCheck, settings

# How long examples take to draw depends on the machine, and so must not fail a test.
settings.register_profile(
    "patient", settings.get_profile("seeded"), suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("patient")
