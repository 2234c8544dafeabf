"""A program written against release 0.1.0. Never edit it. It prints only what every later release must print too."""

import runpy
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

import warodds
from warodds import balance, plot
from warodds import nations_at_war as naw
from warodds import urban_war as uw

HERE = Path(__file__).parent
STUDY = {"scenario": ["meeting"], "field": "all", "tactics": "stand", "anchor": "M5 Stuart", "tolerance": "10%"}
STUDY |= {"trials": 500, "seed": 1, "workers": 2, "turn_limit": 30, "tie_break": "draw"}
LOOKS = {"title": "Mine", "lang": "it", "theme": "print", "width": "16cm", "height": "14cm"}


def odds():
    shot = uw.shot.exact(sh=5, dam=4, t=4, shots=2, cover="solid", edges="table")
    print(shot.probability("killed"), shot.probability("hits", [0, 1]), shot.at_least("hits", 1), shot.mean("hits"))
    print(shot.given("hits>=1", killed=0).probability("shock"), shot.inputs["cover"], shot.rulings["edges"])
    print(sum(shot.to_frame(joint=True, fractions=True)["probability"]))
    print(uw.melee.exact(attacker="Brute", defender="Trooper", charge=True).probability("winner", "a"))
    print(naw.air_campaign.exact(attacker="Typhoon", aa="Wirbelwind", turns=2).mean("strikes"))
    frame = uw.hit.sweep(sh=range(4, 6), band="short,long", moved=True, fractions=True)
    print(*frame.query("value == 1")["probability"], frame.attrs["method"])
    told = naw.barrage.explain(mission="3-5", terrain="woods", hard=True, rolls=[4, 6, 5, 2, 5, 1])
    print([(each.label, each.faces) for each in told.rolls], told.outcomes["net_hits"], bool(told.lines()))


def simulations():
    run = naw.barrage.simulate(mission="4-4", trials=200_000, seed=7, workers=2)
    print(run.trials, run.seed, abs(run.mean("hits") - 5 / 3) < 0.02)
    for low, high in (run.interval("arrived"), run.at_least_interval("hits", 2), run.mean_interval("hits")):
        print(0 < high - low < 0.02)
    print(len(uw.hit.sweep(sh=[4, 5], precision=0.01, seed=1, workers=1, given={"hit": [0, 1]})))
    teams = {"a": {"Tiger": 2}, "b": "3 M10 + M16", "scenario": HERE / "scenarios" / "woods.toml"}
    fight = naw.firefight.simulate(**teams, a_tactics="stand", trials=200, seed=1)
    print(fight.tactics["a"], round(fight.probability("winner", ["a", "b", "draw"]), 9))
    print(naw.firefight.explain(**teams, seed=1, trial=3).outcomes["winner"] in ("a", "b", "draw"))


def own_rules():
    own = runpy.run_path(str(HERE / "own_rules.py"))
    picked = {"weapons": 5, "drill": 2, "special": True, "options": "stone-wall", "armies": "reroll", "roster": 3}
    for name, inputs, outcome in (("volley", picked, "losses"), ("duel", {}, "lead"), ("fortune", {}, "total")):
        exact, run = own[name].exact(**inputs), own[name].simulate(trials=200_000, seed=1, **inputs)
        print(name, exact.mean(outcome), abs(run.mean(outcome) - exact.mean(outcome)) < 0.05)
    print(own["volley"].exact(**picked).at_least("nerve", "shaken"))
    print(*own["volley"].explain(weapons=2, rolls="6,2,3,4,5").lines(), sep="\n")


def prices(folder):
    source = warodds.read_roster(HERE / "rosters" / "white-star-rising.csv", sheet=None, encoding="utf-8")
    print(source.game, len(source.names), source["tiger"].armour, list(source.notes))
    tanks = warodds.read_roster(source.to_frame().query("name in ['M5 Stuart', 'Panzer IV', 'Tiger']"))
    roster = tanks.save(folder / "mine.xlsx", {name: {"points": 20} for name in tanks.names}, overwrite=True)
    with ThreadPoolExecutor(2) as executor:
        study = balance.balance(roster, budget=300, stat_values=False, executor=executor, **STUDY)
    print(isinstance(study, balance.Balance), isinstance(study.basis, balance.Basis), list(study.flagged["name"]))
    print(list(balance.price(roster, progress=lambda done, planned: None, **STUDY).units["verdict"]))
    fair = balance.rebalance(roster, folder / "fair.csv", step=0.5, overwrite=True, **STUDY)
    print(fair.roster["M5 Stuart"].points, balance.check(folder / "fair.csv", **STUDY).flagged.empty)
    tuning = balance.tune(fair.roster, "Tiger", points=None, lock=["move"], **STUDY)
    print(isinstance(tuning, balance.Tuning), tuning.already_fits, tuning.locked)
    print(list(balance.diff(roster, roster, **STUDY | {"turn_limit": (30, 30)}).units["changed"]))
    return study


def charts(folder, study):
    plot.save(plot.heatmap(uw.wound, st="1..3", t="1..3", **LOOKS), folder / "wound.png", dpi=50)
    plot.save(plot.lines(uw.hit, sh="1..4", band="all", trials=1000, seed=1, workers=1).figure, folder / "hit.svg")
    ax = Figure(layout="constrained").subplots()
    print(plot.bars(uw.shot, ax, sh=[4, 5], dam=4, t=4, show="shock", given="killed=0") is ax)
    print(bool(plot.distribution(naw.barrage, mission="4-4", show="hits", at_least=True, precision=0.01)))
    plot.save(plot.prices(study, **LOOKS), folder / "prices.pdf")
    plot.save(plot.matchups(study, ax=None, **LOOKS), folder / "matchups.svg")
    print(sorted(path.name for path in folder.iterdir() if path.stat().st_size))


def errors(folder):
    (folder / "bad.csv").write_text("name,as,sh,st,t,w,cd,sz,mv\nOdd,3,11,4,4,1,6,2,4")
    (folder / "bad.toml").write_text("question = 'firefight'\ndistanse = 3")
    attempts = {
        warodds.InputError: lambda: uw.hit.exact(sh=11),
        warodds.ForbiddenError: lambda: uw.hit.exact(sh=5, overwatch=True, moved=True),
        warodds.RosterError: lambda: warodds.read_roster(folder / "bad.csv"),
        warodds.ScenarioError: lambda: naw.firefight.simulate(a="Tiger", b="M10", scenario=folder / "bad.toml"),
        warodds.OutputError: lambda: warodds.read_roster("urban-war-sample").save(folder / "bad.csv"),
        warodds.RuleError: lambda: warodds.rules.Once(lambda dice: 1),
    }
    for kind, attempt in attempts.items():
        try:
            attempt()
        except warodds.WaroddsError as error:
            print(kind.__name__, isinstance(error, kind), isinstance(error, ValueError), hasattr(error, "problems"))


with tempfile.TemporaryDirectory() as name, warnings.catch_warnings():
    for category in (warodds.CellsLeftOutWarning, warodds.PriceWarning, warodds.RosterWarning):
        warnings.simplefilter("ignore", category)
    odds()
    simulations()
    own_rules()
    charts(Path(name), prices(Path(name)))
    errors(Path(name))
