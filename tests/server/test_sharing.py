"""What visitors' copies of a notebook may share."""

import altair as alt
import marimo as mo
import pytest

from thegame.ui.fingerprints import fingerprint
from thegame.ui.kit import Visit, design


def copy_of(code, **params):
    names = {"alt": alt, "mo": mo, "visit": Visit(params), "__name__": "__main__"}
    exec(f"def chart(): return alt.Chart(title={code}).mark_bar()", names)
    return names["chart"]


@pytest.mark.parametrize("code", ["visit.params['n']", "str(visit.number('n'))", "[visit.params[k] for k in 'n'][0]"])
def test_a_design_that_reads_the_address_is_each_visitors_own(code):
    assert [design(copy_of(code, n=n))()["title"] for n in "12"] == ["1", "2"]


def test_a_design_that_reads_only_the_language_is_shared():
    first, second, russian = (
        design(copy_of("visit.words('a', 'б')", **params))() for params in ({"n": "1"}, {"n": "2"}, {"lang": "ru"})
    )
    assert first is second and russian["title"] == "б"
    assert fingerprint(copy_of("mo.query_params()['n']")) is None
