"""An umpire follows narrated fights of large mixed forces, and checks every step and shot against the rules."""

import re
from collections import Counter, defaultdict

import pytest

from hex_geometry import can_see, hexes_apart
from support import ROOT
from warodds import nations_at_war as naw
from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark
from warodds.engine.events import Note

SCENARIOS = sorted(path.stem for path in (ROOT / "data" / "scenarios" / "firefight").glob("*.toml"))
DOCTRINES = ["rush", "advance", "stand", "suppress"]
GERMANS = "6 Tiger + 10 Panzer IV + 15 German Infantry + 3 Wirbelwind + 2 Stuka + 4 Barrage 4-5"
ALLIES = "10 M4A1 Sherman + 4 M5 Stuart + 4 M18 + 15 US Paratroops + 2 M16 + 2 Typhoon + 2 Barrage 4-4 + Smoke"
LETTERS = {"CLEAR": ".", "CULTIVATED": "c", "ROUGH": "r", "WOODS": "w", "CITY": "t"}


def letters_of(tile):
    return LETTERS[tile.terrain.name] + "~" * tile.water + "h" * tile.hill + "=" * tile.road


class Umpire:
    """It knows only the map, the counters and what the narration says. `checked` counts what it has seen."""

    def __init__(self, told):
        inputs = told.situation.values
        self.scenario, self.units = inputs.scenario, dict(enumerate(inputs.a)) | dict(enumerate(inputs.b, MOST_UNITS))
        self.letters = {divmod(n, inputs.map.columns)[::-1]: letters_of(t) for n, t in enumerate(inputs.map.tiles)}
        self.at, self.hqs, self.wrecks, self.smoke, self.checked = {}, set(), set(), {}, Counter()
        self.steps, self.storming, self.target, self.retreating = defaultdict(list), {}, None, None
        for note in (event for event in told.events if isinstance(event, Note)):
            if note.text:
                self.hear(told.told(note), note.values)
            else:
                mark, who, q, r = note.values
                self.see(mark, who, (q + r // 2, r))

    def see(self, mark, who, place):
        if mark == Mark.STANDS:
            if who in self.at:
                self.move(who, place)
            self.at[who] = place
            self.check_hex(place)
        elif mark == Mark.FALLS:
            assert self.at.pop(who) == place
        elif mark == Mark.WRECK:
            self.wrecks.add(place)
        elif mark == Mark.SMOKE:
            self.smoke |= {each: 2 for each in self.letters if hexes_apart(each, place) <= 1}

    def hear(self, line, values):
        if re.match(r"Turn \d+:", line):
            self.smoke = {place: phases - 1 for place, phases in self.smoke.items() if phases > 1}
        elif line.startswith("It is formation"):
            self.steps, self.storming = defaultdict(list), {}
        elif re.match("Its HQ is with|Its HQ joins|A lost HQ returns", line):
            self.hqs.add(values[0])
            self.check_hex(self.at[values[0]])
            self.checked["HQs"] += 1
        elif re.match("The HQ with .* is eliminated", line):
            self.hqs.discard(values[0])
        elif " retreats to hex " in line:
            self.retreating = values[0]
        elif stormed := re.search(r" (assaults|overruns) hex (\d\d)(\d\d)", line):
            self.target = (int(stormed[2]) - 1, int(stormed[3]) - 1), stormed[1] == "overruns"
            self.storm(values[0])
        elif line.endswith("goes in with it."):
            self.storm(values[0])
        elif re.search(" fires (AP|HE) at ", line):
            self.check_shot(*values)

    def check_hex(self, place):
        here = [who for who in self.at if self.at[who] == place]
        assert "~" not in self.letters[place]
        assert len(here) <= 2
        assert len({who // MOST_UNITS for who in here}) == 1
        assert len(self.hqs.intersection(here)) <= 1

    def move(self, who, place):
        if who == self.retreating:
            self.retreating = None
            assert hexes_apart(self.at[who], place) == 1
        elif who not in self.storming:
            self.pay(who, self.at[who], place)
        elif (attacked := self.storming.pop(who))[1]:
            self.pay(who, attacked[0], place)
        else:
            assert place == attacked[0]

    def storm(self, who):
        place, is_overrun = self.storming[who] = self.target
        assert not is_overrun or (self.units[who].armour and self.letters[place][0] == ".")
        self.pay(who, self.at[who], place, extra=is_overrun)

    def pay(self, who, start, end, extra=0):
        here, there, is_hard = self.letters[start], self.letters[end], bool(self.units[who].armour)
        terrain = (2 if is_hard and there[0] != "." else 1) if self.scenario.map else self.scenario.move_cost
        across = terrain + ("h" in there and "h" not in here) + (is_hard and end in self.wrecks)
        self.steps[who].append((1 if "=" in here and "=" in there else across) + extra)
        assert hexes_apart(start, end) == 1
        assert sum(self.steps[who]) <= self.units[who].move or len(self.steps[who]) == 1
        self.checked["steps"] += 1

    def check_shot(self, firer, target, hexes):
        ends = self.at[firer], self.at[target]
        ground = self.letters if self.scenario.map else dict.fromkeys(self.letters, ".")
        assert hexes == hexes_apart(*ends) <= (self.scenario.sight or hexes)
        assert can_see(ground, *ends, self.wrecks, self.smoke)
        assert sum(self.steps[firer]) <= self.units[firer].move // 2
        self.checked["shots"] += 1


@pytest.mark.parametrize(("number", "scenario"), list(enumerate(SCENARIOS)), ids=SCENARIOS)
def test_no_hex_holds_more_than_it_may_and_every_step_and_shot_is_legal(number, scenario):
    tactics = {"a_tactics": DOCTRINES[number % 4], "b_tactics": DOCTRINES[number // 2 % 2]}
    told = naw.firefight.explain(a=GERMANS, b=ALLIES, scenario=scenario, seed=number, turn_limit=10, **tactics)
    umpire = Umpire(told)
    assert len(umpire.at) == told.outcomes["a_left"] + told.outcomes["b_left"]
    assert set(umpire.checked) == {"HQs", "steps", "shots"}


@pytest.mark.parametrize("seed", range(3))
def test_so_too_in_random_play(seed):
    teams = {"a": "3 Panzer IV + 3 German Infantry + Barrage 4-5", "b": "2 M5 Stuart + 3 US Infantry + Typhoon + Smoke"}
    random = {"a_tactics": "random", "b_tactics": "random", "scenario": "meeting", "distance": 3, "turn_limit": 4}
    assert set(Umpire(naw.firefight.explain(seed=seed, **teams, **random)).checked) == {"HQs", "steps", "shots"}
