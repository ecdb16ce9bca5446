"""The quick ways to a page or a front give what the plain way gives."""

import random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from rig_helpers import toy_source
from service_helpers import ok

from pqrig.published.model import PublishedFigure
from pqrig.report import About
from pqrig_api.analysis import fronts
from pqrig_api.store import cohorts, recording, results
from pqrig_api.store.filters import ResultFilter

# Few values, so that ties are common.
FIGURE = st.none() | st.integers(0, 6)
FIGURES = st.lists(
    st.tuples(FIGURE, FIGURE, st.sampled_from("AAAB"), st.sampled_from([None, 1])), max_size=24
)
SOME = settings(max_examples=25, phases=[Phase.generate])


def stored(api, figures):
    """The rows of these figures alone, newest first."""
    api.sql("DELETE FROM results")
    published = [
        PublishedFigure(
            scheme=f"s{number}",
            implementation="i",
            board=board,
            level=level,
            source="test",
            code={"text": 1, "data": 0, "bss": 0},
            operations={"sign": {"stack": stack, "cycles": cycles}},
        )
        for number, (stack, cycles, board, level) in enumerate(figures)
    ]
    with api.service.sessions.begin() as session:
        recording.record_published(session, published)
    return ok(api.anyone.get("/results"))["items"]


def unbeaten(rows):
    newest = {(row["sign_ram"], row["sign_cycles"]): row for row in reversed(rows)}
    points = sorted(point for point in newest if None not in point)
    return [newest[a] for a in points if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in points)]


@SOME
@given(FIGURES, st.integers(1, 8))
def test_fronts_are_exactly_the_unbeaten_points_and_the_newest_of_equals(api, monkeypatch, figures, sample):
    monkeypatch.setattr(fronts, "SAMPLE", sample)
    rows = stored(api, figures)
    expected = {row["setup"]: unbeaten([one for one in rows if one["setup"] == row["setup"]]) for row in rows}
    assert {front["setup"]: front["points"] for front in ok(api.anyone.get("/pareto"))} == {
        setup: points for setup, points in expected.items() if points
    }
    across = ok(api.anyone.get("/pareto?across_setups=true"))
    assert [row for front in across for row in front["points"]] == unbeaten(rows)
    for front in across:
        assert bool(front["incomparable"]) == (len({row["platform"] for row in front["points"]}) > 1)


@SOME
@given(FIGURES, st.integers(1, 9), st.integers(0, 9))
def test_a_page_is_the_same_however_it_is_found(api, monkeypatch, figures, limit, offset):
    fitting = [row for row in stored(api, figures)[::-1] if row["ram"] is not None and row["ram"] <= 5]
    known = sorted(
        (row for row in fitting if row["sign_cycles"] is not None), key=lambda row: row["sign_cycles"]
    )
    unknown = [row for row in fitting if row["sign_cycles"] is None]
    orders = {"sign_cycles": known + unknown, "-sign_cycles": known[::-1] + unknown[::-1]}
    for few, few_within_limits in [(0, 0), (0, 100), (100, 0)]:
        monkeypatch.setattr(results, "FEW", few)
        monkeypatch.setattr(results, "FEW_WITHIN_LIMITS", few_within_limits)
        for sort, rows in orders.items():
            query = {"max_ram": 5, "sort": sort, "limit": limit, "offset": offset}
            page = ok(api.anyone.get("/results", params=query))
            assert (page["items"], page["total"]) == (rows[offset : offset + limit], len(rows))


def test_each_facet_selects_the_rows_that_show_it(api):
    stored(api, [(1, 1, "A", None)])
    api.result(options={"branch": "main"}, compiler="other")
    api.result(toy_source().changed(about=About(family="F", level=3)), by=api.guest)
    api.result(failure={"kind": "fault", "message": "in sign"})
    rows = ok(api.anyone.get("/results"))["items"]
    for facet in set(cohorts.FACETS) & set(ResultFilter.model_fields):
        for value in {row[facet] for row in rows} - {None}:
            found = ok(api.anyone.get("/results", params={facet: value}))["items"]
            assert found == [row for row in rows if row[facet] == value], facet


def test_a_text_too_long_for_an_index_is_stored_and_found(api):
    text = random.Random(0).randbytes(3000).hex()
    row = api.result(toy_source().changed(about=About(family=text)), compiler=text)
    assert ok(api.anyone.get("/results", params={"family": text, "compiler": text}))["items"] == [row]
