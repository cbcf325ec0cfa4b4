"""What a conversation has saved, and the standard measures of each report, kept ready for screens."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "saved",
        sa.Column("conversation", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("conversation", "key", name="pk_saved"),
    )
    op.create_table(
        "measures",
        sa.Column("document_id", sa.Text, nullable=False),
        sa.Column("measure", sa.Text, nullable=False),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("document_id", "measure", name="pk_measures"),
        sa.ForeignKeyConstraint(["document_id"], ["documents.id"], name="fk_measures_document_id", ondelete="CASCADE"),
    )
