"""Opening the database: an older one is migrated, and a newer one is refused untouched."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from tavern.play.refusal import Refusal

#: Any number would do, so long as every worker uses the same.
MIGRATION_LOCK = int.from_bytes(b"tavern")


def bring_up_to_date() -> None:
    """Migrate, if there is anything to migrate. Looking first keeps most starts quick."""
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise Refusal(_why_unreadable(error)) from error
    refuse_if_newer("This database", executor.loader.applied_migrations, executor.loader)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with _one_worker_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)


def refuse_if_newer(what: str, applied: Iterable[tuple[str, str]], loader: MigrationLoader) -> None:
    known = set(loader.disk_migrations)
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    if unknown := set(applied) - known:
        raise Refusal(
            f"{what} comes from a newer Tavern, or from one with another game installed: it has "
            f"the migration {'.'.join(min(unknown))}. Nothing was changed. Upgrade Tavern to "
            "open it, or restore an older backup."
        )


def _why_unreadable(error: DatabaseError) -> str:
    if connection.vendor == "sqlite":
        return (
            f"Tavern cannot read its database, {connection.settings_dict['NAME']}: {error}. If it "
            "is damaged, “tavern restore” can put back a file from the backups folder beside it."
        )
    cause: Exception = error
    try:
        # The pool says only that it waited in vain.
        connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    except Exception as refused:
        cause = refused
    return f"Tavern cannot reach the database in DATABASE_URL: {cause}"


@contextmanager
def _one_worker_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
