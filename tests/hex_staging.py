"""Firefights set up by hand on small typed maps, for scripted dice."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from warodds import nations_at_war as naw
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import NOBODY
from warodds.engine.events import Note, Roll
from warodds.engine.rolled import RolledDice, Script
from warodds.games.nations_at_war.firefight.activation import activate, carry_out
from warodds.games.nations_at_war.firefight.deployment import deploy
from warodds.games.nations_at_war.firefight.turn import administer, play_turn
from warodds.games.nations_at_war.rules.chits import END_TURN
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE
from warodds.games.nations_at_war.rules.firefight.cup import AIRCRAFT
from warodds.games.nations_at_war.rules.firefight.fire import fire_on
from warodds.games.nations_at_war.rules.firefight.losses import eliminate
from warodds.games.nations_at_war.rules.firefight.moving import extended
from warodds.games.nations_at_war.rules.firefight.pieces import pick_up, put_down
from warodds.games.nations_at_war.tactics.firefight.orders import Order
from warodds.games.nations_at_war.tactics.firefight.routes import Move

# Nobody has a move, so tactics cannot shift them. All hit on 4+ and save on 5+, so a 6 succeeds and a 1 fails.
# A Tank's figures are the largest, so a formation's HQ starts with its first Tank.
ROSTER = """\
name,kind,move,morale,armour,save,recon,ap_range,ap_firepower,ap_to_hit,he_range,he_firepower,he_to_hit,\
reduced_ap_firepower,reduced_ap_to_hit,reduced_he_firepower,reduced_he_to_hit,assault_firepower,assault_to_hit
Tank,hard,0,,1,5,no,6,3,4,6,2,4,2,4,1,4,2,4
Scout,hard,0,,1,5,yes,6,3,4,4,2,4,2,4,1,4,2,4
Foot,soft,0,,,,no,1,2,4,2,2,4,1,4,1,4,3,4
Flak,aa,0,,1,5,no,2,2,4,2,2,4,,,,,2,4
Veteran,soft,0,9,,,no,1,2,4,2,2,4,1,4,1,4,3,4
Plane,aircraft,,,1,5,,,,,,3,4,,,,,,
Barrage,mission,,,,,,,,,,2,4,,,,,,
Smoke,mission,,,,,,,,,,,,,,,,,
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
        script = Chits(rolls, fight.draw)
        dice = RolledDice(script)
        self.result, self.cups = rule(dice, fight, *arguments), script.cups
        assert script.unused in ([], ["..."]), "the script has dice that nobody rolled"
        self.rolls = [event for event in dice.events if isinstance(event, Roll)]
        self.notes = [event for event in dice.events if isinstance(event, Note)]

    def pools(self, label):
        """The dice, and the number needed, of each such roll."""
        return [(len(roll.faces), roll.need) for roll in self.rolls if roll.label == label]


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
        self.a, self.b = map(_as_listed, self.fight.groups, teams, entries)
        counters = [pair for pair in zip(self.a + self.b, entries[0] + entries[1], strict=True) if pair[1][1:]]
        for piece, _ in counters:
            pick_up(self.fight, piece)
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
        return self.run(play_turn, rolls=rolls)

    def activate(self, side, rolls=""):
        return self.run(activate, "AB".index(side), 0, rolls=rolls)

    def administer(self):
        return self.run(administer)

    def fire(self, firer, target, rolls):
        return self.run(fire_on, firer, target, False, rolls=rolls)

    def eliminate(self, piece):
        return self.run(eliminate, piece)

    def order(self, pieces, path="", rolls="", *, assaults=None, way_out=None):
        """They enter each hex of `path`, and then any that they assault. With a `way_out`, that is an overrun."""
        place, move = self.board.hexes[pieces[0].hex], Move(0, 0, 0, pieces[0].hex)
        for there in map(self.hex, path.split()):
            steps = extended(move.path, move.steps, list(place.neighbours).index(there.number))
            place, move = there, Move(steps, move.steps + 1, move.cost + 1, there.number)
        direction = list(place.neighbours).index(self.hex(assaults).number) if assaults else NOWHERE
        units, end = sum(1 << piece.index for piece in pieces), self.hex(way_out).number if way_out else NOWHERE
        return self.run(carry_out, pieces[0], Order(units, move, direction, end, NOBODY), rolls=rolls)


def _deployed(scenario, **inputs):
    with TemporaryDirectory() as folder:
        files = {"roster": Path(folder, "own.csv"), "scenario": Path(folder, "own.toml")}
        files["roster"].write_text(ROSTER)
        files["scenario"].write_text(scenario)
        situation = naw.firefight.explain(a_tactics="stand", b_tactics="stand", seed=1, **files, **inputs).situation
    fight = situation.procedure.lay_out(situation.prepared)
    fight.victory.set(holder=NOBODY)
    deploy(RolledDice(Script([])), fight)
    return fight, (situation.values.a, situation.values.b)


def _as_listed(group, team, entries):
    alike = defaultdict(list)
    for piece, unit in zip(group.pieces, team, strict=False):
        alike[unit.name].append(piece)
    return [alike[name].pop(0) for name, *_ in entries]


def state(piece):
    """As the rules name it."""
    if piece.sides == 0:
        return "eliminated"
    words = ["reduced"] * (piece.sides < piece.full_sides) + ["disrupted"] * piece.disrupted
    return "-".join(words) or "full"
