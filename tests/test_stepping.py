import pytest

import phylostep as ps


@pytest.mark.parametrize(("asked", "reached"), [(-1, 14), (-15, 0), (-99, 0), (3, 3), (99, 14)])
def test_negative_positions_count_from_the_end(asked, reached):
    run = ps.upgma(ps.examples.wikipedia_nj)
    run.go_to(asked)
    assert run.position == reached


def test_stepping_back_from_the_first_step_stays_there():
    run = ps.upgma(ps.examples.wikipedia_nj)
    run.step_back()
    assert run.position == 0
