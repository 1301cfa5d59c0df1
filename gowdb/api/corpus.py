"""`Corpus`, put together from one module for each family of commands."""

from gowdb.api.arguments import checked_methods
from gowdb.api.evaluating import Evaluating
from gowdb.api.managing import Managing
from gowdb.api.ranking import Ranking
from gowdb.api.relating import Relating
from gowdb.api.reporting import Reporting
from gowdb.api.showing import Showing


@checked_methods
class Corpus(Managing, Ranking, Evaluating, Relating, Reporting, Showing):
    """A named set of documents on a server. Get one from `gowdb.connect().corpus(name)`.

    Methods are named after the commands. `doc` is an id or several: None is every document, and an
    empty list is none. `where` is a condition such as `"year>=1990"` or several. `top=0` means all.
    """
