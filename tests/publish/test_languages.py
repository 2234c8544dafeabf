import re
from collections import Counter
from html import unescape
from string import Formatter

import pytest

from messages import catalogue_of, template
from pricing import counters
from warodds import InputError, plot
from warodds import urban_war as uw


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", ["it", "pl"])
def test_every_message_is_translated_with_its_placeholders(code):
    catalogue, messages = catalogue_of(code), [message for message in template() if message.id]
    assert len(messages) == len(catalogue) > 600
    for message in messages:
        translated = catalogue.get(message.id, message.context)
        assert translated, f"run make messages: {message.id}"
        assert translated.string, message.id
        assert placeholders(translated.string) == placeholders(message.id), message.id


@pytest.mark.parametrize("code", ["it", "pl"])
def test_the_values_of_one_list_stay_distinct(code):
    values = Counter((each.context, each.string) for each in catalogue_of(code) if (each.context or "x")[0].isupper())
    assert [value for value, count in values.items() if count > 1] == []


def test_each_game_has_its_own_terms_and_decimal_commas(cli):
    italian = cli("odds uw hit --sh 4,5 --band all --overwatch --lang it").out.lower()
    assert all(word in italian for word in ("corto", "medio", "lungo", "fascia", "32,0%"))  # 64% to react, then half
    polish = cli("odds naw barrage --firepower 1,2 --to-hit 4 --simulate --trials 100000 --seed 12345 --lang pl").out
    assert all(word in polish.lower() for word in ("ogień zaporowy", "siła ognia", "100 000", "12345"))
    assert not re.search(r"\d\.\d+%", italian + polish)


def test_data_formats_and_later_calls_stay_in_english(cli):
    line = "odds uw hit --sh 5 --band all --format"
    assert all(cli(f"{line} {each} --lang it").out == cli(f"{line} {each}").out for each in ("json", "csv"))
    assert (
        plot.bars(uw.hit, sh=5, band="all", lang="it").get_xlabel()
        != plot.bars(uw.hit, sh="1,2").get_xlabel()
        == "Chance"
    )
    with pytest.raises(InputError, match="Give en, it or pl"):
        plot.bars(uw.hit, sh="all", lang="de")


@pytest.mark.slow
@pytest.mark.usefixtures("no_png")
def test_no_english_sentence_is_left_in_a_report(cli, tmp_path):
    counters(["Tiger", "M10", "M16", "Stuka"], points=[100, 90, None, 5]).to_csv(tmp_path / "own.csv", index=False)
    line = "report urban-war-sample --lang pl --effort quick --trials 500 --seed 1 --workers 1 -o"
    assert cli(line, tmp_path, tmp_path / "own.csv").status == 0
    for path in [tmp_path / "index.html", *(tmp_path / "charts").glob("*.svg")]:
        text = unescape(
            re.sub(r"<(style|script|metadata).*?</\1>|<[^>]*>", " ", path.read_text(encoding="utf-8"), flags=re.S)
        )
        assert not re.findall(r"\b(?:the|and|of|is|with|Chance|Exact|Simulated)\b|\d\.\d+%", text), path.name
    assert '<html lang="pl">' in (tmp_path / "explorer.html").read_text(encoding="utf-8")
