"""`playtests`, for any game's battle."""

import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Unpack

from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.options import Options, PricingKeywords, read_options, read_tolerance
from warodds.balance.playtesting import summaries
from warodds.balance.playtesting.columns import LogSource, open_log
from warodds.balance.playtesting.comparison import SHORTLIST, Comparison
from warodds.balance.playtesting.log import Log, read_log
from warodds.balance.playtesting.matchups import Staging
from warodds.balance.playtesting.prediction import judge_prediction
from warodds.balance.playtesting.result import Playtests, frame
from warodds.balance.prices.summaries import basis_of
from warodds.balance.workload import Workload
from warodds.errors import InputError, RosterWarning, listed, quoted, some_of
from warodds.game import RosterSource
from warodds.questions.question import REHEARSED_FIGHTS
from warodds.questions.sampling import check_fights
from warodds.rosters.army import Army

DETECT, FINEST = 0.25, 0.01
ROUGH_FIGHTS = 80_000
"""For the slope and the matchups to suggest."""


def playtests(
    roster: RosterSource,
    log: LogSource,
    *,
    detect: float | str | None = None,
    log_sheet: str | None = None,
    log_encoding: str | None = None,
    **keywords: Unpack[PricingKeywords],
) -> Playtests:
    """Compare games that were played with the model: how well it foretold them, and which units it has wrong.

    log: a file or a DataFrame with `a`, `b` and `winner`, and perhaps `scenario`, `player_a`, `player_b`, `date` and
        `notes`.
    detect: the effect that there must be enough games to show, as a share of a unit's worth: 0.25 or `"25%"`, which
        is the default.
    log_sheet, log_encoding: as `sheet` and `encoding` are for a roster.
    scenario: for the prices, and for games that name none. Such a game is as likely to be in any of them.
    trials: fights for each unit's price, and for each matchup in the log.

    The other keywords are in `PricingKeywords`.
    """
    if "tolerance" in keywords:
        raise InputError("tolerance: playtests judges no prices. Give detect for the size of effect to look for.")
    given = given_in(keywords)
    game, roster = game_and_roster(keywords.get("game"), roster)
    share = _read_detect(DETECT if detect is None else detect)
    options = read_options(game, roster, given)
    staging = Staging(roster, options)
    played = read_log(open_log(log, log_sheet, log_encoding), staging)
    played.notes.extend(_illegal_teams(played, options.army) if options.army else ())
    for note in played.notes:
        warnings.warn(f"{played.source}: {note}", RosterWarning, stacklevel=2)
    fielded = (unit for each in played.games for team in each.matchup.teams for unit in team.kinds)
    with priced(roster.including(fielded), options, partial(_fights, played, options)) as pricing:
        return _result(Comparison(played.games, pricing, staging), played, staging, share)


def _result(comparison: Comparison, log: Log, staging: Staging, detect: float) -> Playtests:
    found = summaries.standings(comparison, detect)
    chances, winners = [comparison.chances[each.matchup] for each in log.games], [each.winner for each in log.games]
    return Playtests(
        basis=basis_of(comparison.pricing),
        source=Path(log.source).name,
        games=len(log.games),
        units=frame("units", summaries.unit_rows(comparison, found)),
        log=frame("log", summaries.log_rows(comparison)),
        players=frame("players", summaries.player_rows(comparison)),
        next_games=frame("next_games", summaries.next_game_rows(comparison, found)),
        unexplained=frame("unexplained", summaries.unexplained_rows(comparison)),
        prediction=judge_prediction(chances, winners) if log.games else None,
        detect=detect,
        more_games=summaries.games_like_these(comparison, found),
        not_fielded=[unit.name for unit in comparison.pricing.roster if unit not in found],
        usual_scenarios=staging.usual,
        slope=comparison.slope,
        notes=log.notes,
    )


def _illegal_teams(log: Log, army: Army) -> Iterator[str]:
    """Games that break the same rules share a note."""
    rows: dict[str, dict[str, None]] = {}
    for game in log.games:
        for broken in filter(None, (army.broken_by(dict(team.entries)) for team in game.matchup.teams)):
            rows.setdefault(listed(broken, "and"), {})[str(game.row)] = None
    for rules, numbers in rows.items():
        where = f"{'row' if len(numbers) == 1 else 'rows'} {some_of(numbers)}"
        yield f"A list in {where} is not a legal army, which has {rules}. It is fielded as it was played."


def _fights(log: Log, options: Options, workload: Workload) -> float:
    matchups = len({game.matchup for game in log.games}) + SHORTLIST
    fights = workload.prices() + matchups * (options.trials + REHEARSED_FIGHTS) + ROUGH_FIGHTS
    check_fights(fights)
    return fights


def _read_detect(raw: object) -> float:
    try:
        share = read_tolerance(raw)
    except InputError:
        share = 0
    if share < FINEST:
        raise InputError(f"detect: {quoted(raw)} is not allowed. Give a share from 1% to 99%, as in 25% or 0.25.")
    return share
