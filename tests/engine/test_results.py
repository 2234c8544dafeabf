import pickle
from fractions import Fraction

import numpy as np
import pytest

from warodds import CellsLeftOutWarning, ForbiddenError, InputError, WaroddsError
from warodds import nations_at_war as naw
from warodds import urban_war as uw

SHOT = {"sh": 5, "dam": 4, "t": 4, "cover": "solid"}


def test_conditions_renormalise_the_joint_distribution():
    odds = uw.shot.exact(**SHOT)
    # Hit 3/5, of which a quarter kills; the rest fail a command test 36 times in 100.
    assert odds.given(killed=0).probability("shock") == Fraction(45 * 36, 85 * 100)
    assert odds.given("hits>=1").given(killed=False).probability("shock") == Fraction(36, 100)
    assert odds.probability("shock") == Fraction(45 * 36, 100 * 100)


def test_a_condition_that_cannot_happen_is_an_error():
    with pytest.raises(ForbiddenError, match="killed=1 with hits=0 cannot happen"):
        uw.shot.exact(**SHOT).given(killed=1, hits=0)
    with pytest.raises(ForbiddenError, match="did not happen in 100 trials"):
        uw.shot.simulate(trials=100, seed=1, **SHOT).given(panic=1)


def test_none_is_no_condition_and_a_result_can_be_pickled():
    odds = pickle.loads(pickle.dumps(uw.shot.exact(attacker="Trooper", defender="Trooper")))
    assert (odds.given(killed=None).probability("killed"), odds.inputs["attacker"]) == (Fraction(1, 4), "Trooper")


def test_named_values_can_be_combined_and_ordered():
    odds = naw.barrage.exact(firepower=3, to_hit=4, on_target=True)
    assert odds.at_least("result", "reduced") == odds.probability("result", ["reduced", "eliminated"]) == Fraction(1, 2)
    assert odds.probability("hits", 99) == 0


def test_a_sweep_is_tidy_and_keeps_its_provenance():
    frame = uw.hit.sweep(sh=np.arange(1, 3), band=["short", "long"], moved=True, edges="formula")
    assert list(frame.columns) == ["sh", "band", "outcome", "value", "probability"]
    assert frame.query("value == 1")["probability"].tolist() == [0.1, 0.0, 0.2, 0.0]
    assert (frame.attrs["rulings"], frame.attrs["inputs"]["moved"]) == ({"edges": "formula"}, True)
    assert "sh" not in frame.attrs["inputs"]


def test_a_simulated_sweep_carries_counts_and_intervals():
    frame = uw.hit.sweep(sh="4..5", trials=1000, seed=1)
    assert list(frame.columns) == ["sh", "outcome", "value", "probability", "count", "low", "high"]
    assert (frame.attrs["trials"], frame.attrs["seed"], frame["count"].sum()) == (1000, 1, 2000)


def test_a_forbidden_combination_is_refused_alone_and_left_out_of_a_sweep():
    with pytest.raises(ForbiddenError, match="charge cannot go with panicked"):
        uw.melee_hit.exact(a_as=4, b_as=4, charge=True, panicked=True)
    with pytest.warns(CellsLeftOutWarning, match="Left out 1 of 4 cells"):
        frame = uw.hit.sweep(sh=5, moved="all", overwatch="all")
    assert len(frame) == 6
    assert not (frame["moved"] & frame["overwatch"]).any()


@pytest.mark.parametrize(
    ("attempt", "problem"),
    [
        (lambda: uw.hit.exact(), r"sh \(a whole number from 1 to 10\) must be given"),
        (lambda: uw.hit.exact(sh=True), "sh: True is not allowed"),
        (lambda: uw.hit.exact(sh=4.5), "sh: 4.5 is not allowed"),
        (lambda: uw.hit.exact(sh=float("nan")), "sh: nan is not allowed"),
        (lambda: uw.hit.exact(sh={"a": 1}), "is not allowed"),
        (lambda: uw.hit.exact(sh=[4, 5]), "Several values make a sweep"),
        (lambda: uw.hit.exact(sh=5, move=True), "Did you mean 'moved'"),
        (lambda: uw.hit.exact(sh=5, moved=2), "Give yes or no"),
        (lambda: uw.hit.exact(sh=5, size=3, sz=3), "size is given twice"),
        (lambda: uw.hit.exact(sh=5, distance=3, band="long"), "distance stands in place of band"),
        (lambda: uw.hit.sweep(sh=[]), "nothing in"),
        (lambda: uw.hit.sweep(sh=5, seed=1), "give trials or precision too"),
        (lambda: uw.melee.sweep(**dict.fromkeys(["a_as", "b_as", "a_t", "b_t", "a_w", "b_w"], "all")), "the limit is"),
        (lambda: uw.hit.simulate(sh=5, trials=0), "trials: 0 is not allowed"),
        (lambda: uw.hit.simulate(sh=5, seed=-1), "seed: -1 is not allowed"),
        (lambda: uw.hit.simulate(sh=5, trials=5, precision=0.1), "not both"),
        (lambda: uw.shot.exact(**SHOT).probability("kiled"), "Did you mean 'killed'"),
        (lambda: uw.shot.exact(**SHOT).probability("hits"), "name a value"),
        (lambda: uw.melee.exact(a_as=1, b_as=1).mean("winner"), "has no mean"),
        (lambda: uw.melee.exact(a_as=1, b_as=1).at_least("winner", "a"), "have no order"),
        (lambda: naw.barrage.exact(mission="2 x 4-5"), "a barrage is one"),
        (lambda: naw.barrage.exact(mission="4-7"), "mission: '4-7' is not allowed"),
        (lambda: naw.barrage.exact(mission="4-5", stack="full+full+full"), "two of them joined by"),
        (lambda: naw.fire.exact(firepower=3, to_hit=4, distance=2), "distance needs the printed range"),
    ],
)
def test_bad_input_is_one_family_of_errors(attempt, problem):
    with pytest.raises(InputError, match=problem) as caught:
        attempt()
    assert isinstance(caught.value, WaroddsError)
    assert len(str(caught.value).splitlines()) <= 2
