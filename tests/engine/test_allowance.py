from warodds.engine.compiled.allowance import Allowance


def fights_compared(allowance, throws, seconds):
    count = 0
    while allowance.is_left:
        allowance.spend(throws, seconds)
        count += 1
    return count


def test_quick_fights_are_compared_less_in_each_new_matchup_and_not_again_in_an_old_one():
    allowance, counts = Allowance(), []
    for matchup in (1, 2, 3, 1):
        allowance.earn(matchup, 0)
        counts.append(fights_compared(allowance, throws=90, seconds=0))
    assert counts == [31, 15, 10, 0]


def test_slow_fights_are_compared_for_two_seconds_and_a_tenth_of_the_compiled_time():
    allowance = Allowance()
    allowance.earn(1, 0)
    assert fights_compared(allowance, throws=90, seconds=0.25) == 8
    allowance.earn(2, 10)
    assert fights_compared(allowance, throws=90, seconds=0.25) == 4
