from unittest.mock import patch


def fewer_fights():
    return patch("warodds.balance.options.read_effort", lambda raw: raw or "quick")
