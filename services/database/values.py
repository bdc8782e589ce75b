"""Makes times and text mean the same in SQLite and in PostgreSQL."""

import re
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic.ddl.base import AddColumn, visit_add_column
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.schema import CreateColumn
from sqlalchemy.sql.compiler import DDLCompiler

# PostgreSQL refuses a NUL, and neither driver can encode half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class UtcDateTime(sa.TypeDecorator[datetime]):
    """Aware in Python and UTC in the table, since SQLite forgets time zones."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def replace_unstorable_text(engine: sa.Engine) -> None:
    """Such a character becomes U+FFFD, so an id that holds one is merely unknown.

    SQL that is handed straight to the driver is left alone, as that is done for speed.
    """

    @sa.event.listens_for(engine, "before_cursor_execute", retval=True, named=True)
    def replace(
        statement: str, parameters: Any, context: DefaultExecutionContext, **_: object
    ) -> tuple[str, Any]:
        return statement, _storable(parameters) if context.compiled else parameters


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {name: _storable(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_storable, value))
    return value


@compiles(CreateColumn, "postgresql")
def _column_of_a_new_table(create: CreateColumn, compiler: DDLCompiler, **options: Any) -> str:
    ddl: str = compiler.visit_create_column(create, **options)  # type: ignore[no-untyped-call]
    return _sorted_by_code_point(ddl, create.element)


@compiles(AddColumn, "postgresql")
def _column_added_to_a_table(add: AddColumn, compiler: DDLCompiler, **options: Any) -> str:
    return _sorted_by_code_point(visit_add_column(add, compiler, **options), add.column)


def _sorted_by_code_point(ddl: str, column: sa.Column[Any]) -> str:
    """As SQLite and Python sort text. PostgreSQL would go by the language of its host."""
    return f'{ddl} COLLATE "C"' if isinstance(column.type, sa.String) else ddl
