"""Command groups that keep their order, take other spellings, and suggest the nearest name."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from warodds.errors import unknown_name


class CommandGroup(click.Group):
    noun = "the command"

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not ctx.resilient_parsing and self.get_command(ctx, args[0]) is None and not args[0].startswith("-"):
            raise click.UsageError(unknown_name(self.noun, args[0], self.list_commands(ctx)))
        return super().resolve_command(ctx, args)


class LazyGroup(CommandGroup):
    """Builds only the command that is asked for: there is one for each question, with dozens of options."""

    def __init__(
        self,
        name: str,
        noun: str,
        builders: Callable[[click.Context], Mapping[str, Callable[[], click.Command]]],
        spellings: Callable[[click.Context], Mapping[str, str]] = lambda context: {},
        **options: Any,
    ) -> None:
        super().__init__(name, **options)
        self.noun, self._builders, self._spellings = noun, builders, spellings

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._builders(ctx))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower().replace("_", "-")
        builder = self._builders(ctx).get(self._spellings(ctx).get(name, name))
        return builder() if builder else None
