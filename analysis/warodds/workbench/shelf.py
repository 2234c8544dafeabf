"""Charts and downloads that the page links to. Each is made when it is asked for, and none is a file on disk."""

from collections import OrderedDict
from collections.abc import Callable
from itertools import count
from mimetypes import guess_type
from threading import Lock
from urllib.parse import quote

from starlette.responses import PlainTextResponse, Response

from warodds.errors import WaroddsError

MOST_KEPT = 60

Maker = Callable[[str], bytes | None]
"""From a file's name to its content, if there is such a file."""


class Shelf:
    """Each holds on to a result, so the least recently used give way, of those that no page shows."""

    def __init__(self) -> None:
        self._kept, self._numbers, self._lock = OrderedDict[int, tuple[Maker, Callable[[], bool]]](), count(), Lock()

    def put(self, maker: Maker, is_shown: Callable[[], bool]) -> str:
        """It gives a folder, relative to the page."""
        with self._lock:
            self._kept[number := next(self._numbers)] = maker, is_shown
            for old in [each for each, (_, is_on_a_page) in self._kept.items() if not is_on_a_page()][:-MOST_KEPT]:
                del self._kept[old]
        return f"made/{number}"

    def answer(self, number: int, name: str, download: bool = False) -> Response:
        with self._lock:
            if kept := self._kept.get(number):
                self._kept.move_to_end(number)
        try:
            content = kept[0](name) if kept else None
        except WaroddsError as error:
            return PlainTextResponse(str(error), 422)
        if content is None:
            return PlainTextResponse("This is no longer kept. Open it from the workbench again.", 404)
        saved = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name.rpartition('/')[2])}"}
        return Response(content, media_type=guess_type(name)[0], headers=saved if download else None)
