"""Cohorts, and indexes that hold them in place of their facets."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_METRICS = [
    *(f"{name}_{kind}" for kind in ("cycles", "stack", "ram") for name in ("keypair", "sign", "verify")),
    *("ram", "code", "flash", "signature", "public_key", "secret_key"),
]


def upgrade() -> None:
    facets: list[sa.Column[Any]] = [
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("private", "bundled")),
        sa.Column("level", sa.BigInteger()),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("status", "setup", "cycles_source", "platform")
        ),
        *(sa.Column(name, sa.Text()) for name in ("compiler", "family", "branch", "submitter")),
        sa.Column("token_id", sa.Text(), sa.ForeignKey("tokens.id")),
    ]
    names = [facet.name for facet in facets]
    op.create_table("cohorts", sa.Column("id", sa.BigInteger(), sa.Identity(), primary_key=True), *facets)
    for name in ("by_name", "counted", "fitting", "searched", "on_fronts"):
        op.drop_index(f"results_{name}")

    op.add_column("results", sa.Column("cohort_id", sa.BigInteger(), sa.ForeignKey("cohorts.id")))
    op.execute(f"INSERT INTO cohorts ({', '.join(names)}) SELECT DISTINCT {', '.join(names)} FROM results")
    # As text, because that equates nulls and can still be hashed.
    ours, theirs = (f"ROW({', '.join(f'{table}.{name}' for name in names)})::text" for table in "rc")
    op.execute(f"UPDATE results r SET cohort_id = c.id FROM cohorts c WHERE {ours} = {theirs}")
    op.alter_column("results", "cohort_id", nullable=False)

    common = ["cohort_id", "latest", "position"]
    op.create_index("results_by_name", "results", ["scheme", "implementation"], postgresql_include=common)
    op.create_index("results_counted", "results", ["cohort_id", "latest"], postgresql_include=["position"])
    fitting = [*common, "code", "signature", "public_key", "keypair_cycles", "sign_cycles", "verify_cycles"]
    op.create_index("results_fitting", "results", ["ram"], postgresql_include=fitting)
    op.create_index("results_searched", "results", ["search_name"], postgresql_include=[*common, "ram"])
    axes = ["sign_cycles", *(metric for metric in _METRICS if metric != "sign_cycles")]
    op.create_index(
        "results_on_fronts", "results", ["cohort_id", *axes, "position"], postgresql_where=sa.text("latest")
    )
    op.execute("ANALYZE results")
