"""Charts and downloads that the page links to. Each is made when it is asked for, and none is a file on disk."""

from collections import OrderedDict
from collections.abc import Callable
from itertools import count
from mimetypes import guess_type
from urllib.parse import quote

from starlette.responses import PlainTextResponse, Response

from warodds.errors import WaroddsError

MOST_KEPT = 60

Maker = Callable[[str], bytes | None]
"""From a file's name to its content, if there is such a file."""


class Shelf:
    """The least recently used give way, since each holds on to a result."""

    def __init__(self) -> None:
        self._makers, self._numbers = OrderedDict[int, Maker](), count()

    def put(self, maker: Maker) -> str:
        """It gives a folder, relative to the page."""
        self._makers[number := next(self._numbers)] = maker
        while len(self._makers) > MOST_KEPT:
            self._makers.popitem(last=False)
        return f"made/{number}"

    def answer(self, number: int, name: str, download: bool = False) -> Response:
        try:
            content = self._makers[number](name) if number in self._makers else None
        except WaroddsError as error:
            return PlainTextResponse(str(error), 422)
        if content is None:
            return PlainTextResponse("This is no longer kept. Open it from the workbench again.", 404)
        if number in self._makers:
            self._makers.move_to_end(number)
        saved = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name.rpartition('/')[2])}"}
        return Response(content, media_type=guess_type(name)[0], headers=saved if download else None)
