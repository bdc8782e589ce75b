from tests.support.backends import backend, database_url, postgresql, postgresql_url  # noqa: F401
