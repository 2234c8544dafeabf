"""What every command of one command line shares."""

import click

from warodds.workspace.catalogue import Catalogue


def catalogue() -> Catalogue:
    found: Catalogue = click.get_current_context().obj
    return found
