"""Runs migrations inside the transaction that `upgrading.py` hands over."""

from alembic import context

from mummery_engine.ratings.schema import VERSION_TABLE

context.configure(context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
