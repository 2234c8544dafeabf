"""Firefights set up by hand on small typed maps, for scripted dice."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from warodds import nations_at_war as naw
from warodds.battles.teams import MOST_UNITS
from warodds.engine.events import Note, Roll
from warodds.engine.rolled import RolledDice, Script
from warodds.games.nations_at_war.firefight.play import DOCTRINES, SEQUENCE
from warodds.games.nations_at_war.rules.chits import END_TURN
from warodds.games.nations_at_war.rules.firefight.choices import Order, write_down
from warodds.games.nations_at_war.rules.firefight.cup import AIRCRAFT, fill_cup
from warodds.games.nations_at_war.rules.firefight.fire import fire_on
from warodds.games.nations_at_war.rules.firefight.losses import eliminate
from warodds.games.nations_at_war.rules.firefight.moving import extended
from warodds.games.nations_at_war.rules.firefight.pieces import pick_up, put_down, turn_face_up
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Action, Decision
from warodds.games.nations_at_war.rules.firefight.turn import activate, administer, awaits_decision

# But for Light and Heavy, nobody has a move, so tactics cannot shift them. They hit on 4+ and save on 5+,
# so a 6 succeeds and a 1 fails. A Tank is worth most, so a formation's HQ starts with its first Tank.
ROSTER = """\
name,kind,move,morale,armour,save,recon,ap_range,ap_firepower,ap_to_hit,he_range,he_firepower,he_to_hit,\
reduced_ap_firepower,reduced_ap_to_hit,reduced_he_firepower,reduced_he_to_hit,assault_firepower,assault_to_hit
Tank,hard,0,,1,5,no,6,3,4,6,2,4,2,4,1,4,2,4
Scout,hard,0,,1,5,yes,6,3,4,4,2,4,2,4,1,4,2,4
Foot,soft,0,,,,no,1,2,4,2,2,4,1,4,1,4,3,4
Flak,aa,0,,1,5,no,2,2,4,2,2,4,,,,,2,4
Veteran,soft,0,9,,,no,1,2,4,2,2,4,1,4,1,4,3,4
Light,hard,4,,3,6,no,5,3,5,3,3,5,2,5,2,5,2,4
Heavy,hard,5,,3,5,no,6,4,4,4,3,5,3,4,2,5,2,4
Plane,aircraft,,,1,5,,,,,,3,4,,,,,,
Barrage,mission,,,,,,,,,,2,4,,,,,,
Smoke,mission,,,,,,,,,,,,,,,,,
Bazooka,support-weapon,,,,,,2,1,3,,,,,,,,,
HMG,support-weapon,,,,,,,,,3,2,5,,,,,1,5
Deputy,sub-hq,,,,,,,,,,,,,,,,,
"""
ELIMINATION = 'condition = "elimination", turn_limit = 1, tie_break = "draw"'
NO_HQS = "a.no_hqs = true\nb.no_hqs = true"


class Chits(Script):
    """A chit is scripted by name: `End`, a formation such as `A1`, or `Aair`. `cups` has the cup before each draw.

    After `...`, every die shows 1.
    """

    def __init__(self, rolls, draw):
        super().__init__([int(word) if word.isdigit() else word for word in rolls.split()])
        self._draw, self.cups = draw, []

    def faces(self, label, count, sides, room):
        if "..." in self.unused[:count]:
            given, self.unused = self.unused[:-1], ["..."]
            return given + [1] * (count - len(given))
        if label == "which chit":
            cup = [_chit_name(chit.owner) for chit in self._draw.chits[: self._draw.count]]
            self.cups.append(sorted(cup))
            assert self.unused, f"the turn goes on, with {cup} in the cup"
            self.unused[0] = cup.index(self.unused[0]) + 1
        return super().faces(label, count, sides, room)


def _chit_name(owner):
    side, number = divmod(owner % AIRCRAFT, MOST_UNITS)
    return "End" if owner == END_TURN else "AB"[side] + ("air" if owner >= AIRCRAFT else str(number + 1))


class Played:
    """What happened when a rule ran on exactly these faces."""

    def __init__(self, fight, rule, arguments, rolls):
        script = Chits(rolls, fight.state.draw)
        dice = RolledDice(script)
        self.result, self.cups = rule(dice, fight, *map(bare, arguments)), script.cups
        assert script.unused in ([], ["..."]), "the script has dice that nobody rolled"
        self.rolls = [event for event in dice.events if isinstance(event, Roll)]
        self.notes = [event for event in dice.events if isinstance(event, Note)]

    def pools(self, label):
        """The dice, and the number needed, of each such roll."""
        return [(len(roll.faces), roll.need) for roll in self.rolls if roll.label == label]


class Counter:
    """A piece, on which a test may also read and set its marks, such as `done`, and its `move`."""

    MARKS = ("done", "out_of_command")

    def __init__(self, fight, piece):
        vars(self).update(fight=fight, piece=piece, own=fight.state.sides[piece.side])
        vars(self).update(profile=fight.forces[piece.side].profiles[piece.index])

    def __getattr__(self, name):
        if name in self.MARKS:
            return bool(getattr(self.own, name) >> self.index & 1)
        return bool(self.piece.hq) if name == "has_hq" else getattr(self.piece, name)

    def __setattr__(self, name, value):
        if name in self.MARKS:
            setattr(self.own, name, getattr(self.own, name) & ~(1 << self.index) | value << self.index)
        else:
            setattr(self.profile if name == "move" else self.piece, name, value)
            turn_face_up(self.fight, self.piece)

    def set(self, **values):
        for name, value in values.items():
            setattr(self, name, value)


def bare(value):
    return value.piece if isinstance(value, Counter) else value


def play_out(dice, fight, *orders):
    """These orders, and then the doctrines, until the chit that was drawn leaves nothing to decide."""
    orders = list(orders)
    while all(side.standing for side in fight.state.sides) and awaits_decision(fight.state):
        _decide(dice, fight, orders.pop(0) if orders else None)
    assert not orders


def _decide(dice, fight, order=None):
    write_down(fight.choice, order) if order else DOCTRINES.pick(fight, fight.choice)
    assert SEQUENCE.is_legal(fight, fight.choice)
    SEQUENCE.apply(dice, fight, fight.choice)


def _play_turn(dice, fight):
    """It is made the last, and the fight is then left as if between turns."""
    state = fight.state
    turn, limit = state.turn, state.victory.turn_limit
    state.victory.turn_limit, state.turn, state.drawn = turn + 1, turn + 1, 0
    fill_cup(dice, fight)
    SEQUENCE.move_on(dice, fight)
    while not state.is_over:
        _decide(dice, fight)
        SEQUENCE.move_on(dice, fight)
    state.victory.turn_limit, state.is_over = limit, False


def _activate(dice, fight, side, orders):
    fight.state.drawn += 1
    activate(dice, fight, side, 0)
    play_out(dice, fight, *orders)


def order(action, piece, other=None, where=0):
    return Order(action, piece.index, other.index if other else ABSENT, where)


class Field:
    """`a` and `b` are such as `Tank 0101, Foot 0201, Plane`, and become lists of their pieces in that order.

    Each side's starting hexes are added to the map, beyond a row of water below it.
    """

    def __init__(self, drawn, a, b, settings="", victory=ELIMINATION, **inputs):
        entries = [[entry.split() for entry in team.split(",")] for team in (a, b)]
        rows = [row.strip() for row in drawn.strip().replace("/", "\n").splitlines()]
        rows += [f"{letter} " * len(rows[0].split()) for letter in "~aabb"]
        a, b = (" + ".join(entry[0] for entry in team) for team in entries)
        scenario = f'question = "firefight"\nmap = {rows}\nvictory = {{ {victory} }}\n{settings}'
        self.fight, teams = _deployed(scenario, a=a, b=b, **inputs)
        self.board = self.fight.board
        self.a, self.b = map(partial(_as_listed, self.fight), self.fight.state.sides, teams, entries)
        counters = [pair for pair in zip(self.a + self.b, entries[0] + entries[1], strict=True) if pair[1][1:]]
        for piece, _ in counters:
            pick_up(self.fight, piece.piece)
        for piece, (_, label) in counters:
            self.run(put_down, piece, self.hex(label))

    def hex(self, label):
        return self.board.hexes[(int(label[2:]) - 1) * self.board.columns + int(label[:2]) - 1]

    def where(self, *pieces):
        """The hex of each, or `lost`."""
        places = (divmod(piece.hex, self.board.columns) if piece.sides else None for piece in pieces)
        return " ".join(f"{place[1] + 1:02}{place[0] + 1:02}" if place else "lost" for place in places)

    def run(self, rule, *arguments, rolls=""):
        return Played(self.fight, rule, arguments, rolls)

    def turn(self, rolls):
        return self.run(_play_turn, rolls=rolls)

    def activate(self, side, rolls="", *orders):
        return self.run(_activate, "AB".index(side), orders, rolls=rolls)

    def play(self, rolls, *orders):
        return self.run(play_out, *orders, rolls=rolls)

    def administer(self):
        return self.run(administer)

    def fire(self, firer, target, rolls):
        return self.run(fire_on, firer, target, False, rolls=rolls)

    def eliminate(self, piece, rolls=""):
        return self.run(eliminate, piece, rolls=rolls)

    def step(self, rolls, order=None):
        """One decision, by that order or by the doctrines."""
        assert awaits_decision(self.fight.state)
        return self.run(_decide, order, rolls=rolls)

    def allows(self, order):
        """Whether that is a legal answer to the decision in hand."""
        assert awaits_decision(self.fight.state)
        write_down(self.fight.choice, order)
        return SEQUENCE.is_legal(self.fight, self.fight.choice)

    def let_act(self, *pieces):
        """As if their formation had come to its actions, and they alone were left."""
        self.fight.state.activation.set(side=pieces[0].side, waiting=sum(1 << piece.index for piece in pieces))
        self.fight.state.drawn += 1

    def let_fly(self, aircraft):
        self.fight.state.activation.side = aircraft.side
        self.fight.state.sortie.set(awaits=Decision.SORTIE, aircraft=aircraft.index)

    def move(self, pieces, path):
        """The order to enter each of those hexes."""
        place, steps = self.board.hexes[pieces[0].hex], 0
        for count, there in enumerate(map(self.hex, path.split())):
            place, steps = there, extended(steps, count, list(place.neighbours).index(there.number))
        return order(Action.MOVE, *pieces, where=steps)

    def order(self, pieces, path="", rolls="", *, assaults="", way_out="", move=None):
        """They enter each hex of `path`, and then any that they assault. With a `way_out`, that is an overrun.

        Unless they are given a `move`, they have too few points to fire afterwards.
        """
        hexes = f"{path} {assaults} {way_out}"
        for piece in pieces:
            piece.move = move or len(hexes.split()) + bool(way_out)
        self.let_act(*pieces)
        played = self.play(rolls, self.move(pieces, hexes))
        for piece in pieces:
            piece.move = 0
        return played


def _deployed(scenario, **inputs):
    with TemporaryDirectory() as folder:
        files = {"roster": Path(folder, "own.csv"), "scenario": Path(folder, "own.toml")}
        files["roster"].write_text(ROSTER)
        files["scenario"].write_text(scenario)
        situation = naw.firefight.explain(a_tactics="stand", b_tactics="stand", seed=1, **files, **inputs).situation
    fight = situation.procedure.lay_out(situation.prepared)
    SEQUENCE.deploy(RolledDice(Script([])), fight)
    return fight, (situation.values.a, situation.values.b)


def _as_listed(fight, side, team, entries):
    alike = defaultdict(list)
    for piece, unit in zip(side.pieces, team, strict=False):
        alike[unit.name].append(Counter(fight, piece))
    return [alike[name].pop(0) for name, *_ in entries]


def state(piece):
    """As the rules name it."""
    if piece.sides == 0:
        return "eliminated"
    words = ["reduced"] * (piece.sides < piece.profile.sides) + ["disrupted"] * piece.disrupted
    return "-".join(words) or "full"
