"""Alembic's entry point. `Database` supplies the connection, and the transaction around it."""

from alembic import context

from adjudicator.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Row.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
