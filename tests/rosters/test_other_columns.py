"""Columns that the game does not know are named, unless they are set aside."""

import pytest

from saving import HEADER, TROOPER, as_text, as_xlsx
from warodds.rules import Number, Text

FOOT = "name,attacks,skill,wounds,move"
REACH = {"reach": Number("range in inches; 1 for melee", 1, 48, 1)}


@pytest.mark.parametrize("heading", ["Comander", "Template", "Special rules", "Weapons carried", "Max", "Models"])
def test_a_column_that_is_set_aside_has_no_effect(read, heading):
    roster = read(as_text([[*HEADER[:-2], f"{heading} (Ignore)"], [*TROOPER[:-2], "2"]]))
    assert (roster.notes, roster.problems, roster.unplayed_columns, roster.misread_columns) == ((), (), (), "")
    assert (roster["Trooper"].template, roster["Trooper"].listing.unplayed) == (None, ())
    assert roster["Trooper"].listing.limits.most is None


def test_a_column_of_another_table_can_be_set_aside(read):
    options = [["unit", "option", "t (ignore)", "weight [ignore]"], ["Trooper", "Plate", 1, 5]]
    roster = read(as_xlsx({"Units": [HEADER, TROOPER], "Options": options}))
    assert (roster.options[0].t, roster.options[0].listing.unplayed, roster.problems) == (4, (), ())


def test_a_column_that_is_declared_as_text_is_set_aside(read_own):
    roster = read_own(f"{FOOT},range,abilities\nA,1,4,1,6,24,Proud", range=Text(""), abilities=Text(""), **REACH)
    assert (roster.notes, roster.problems, roster.unplayed_columns, roster.misread_columns) == ((), (), (), "")


@pytest.mark.parametrize("cell", ["24", '24"', '20+"', "D6", "60 cm", "5*", "12-24"])
def test_numbers_under_an_unknown_heading_may_be_the_absent_column(read_own, cell):
    sentence = read_own(f"{FOOT},range\nA,1,4,1,6,\nB,1,4,1,6,{cell}", **REACH).misread_columns
    assert all(part in sentence for part in ("'range' holds numbers", "no column for reach", "aliases", "(ignore)"))


@pytest.mark.parametrize(
    ("more", "cells", "unplayed"),
    [
        ("reach,Models", "1,10", ("Models",)),
        ("page", "12", ("page",)),
        ("story", "Came 2nd in 1066", ()),
        ("reach,", "1,24", ("G",)),
    ],
)
def test_other_columns_are_no_misreading(read_own, more, cells, unplayed):
    roster = read_own(f"{FOOT},{more}\nA,1,4,1,6,{cells}", lore=Text("a story"), **REACH)
    assert (roster.unplayed_columns, roster.misread_columns) == (unplayed, "")
    assert roster.notes[0].startswith("did not use the column")
