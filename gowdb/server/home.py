"""The files of one private server, and the record of its process."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import psutil

USER = "neo4j"


@dataclass(frozen=True)
class Address:
    """How to reach a Neo4j server."""

    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None = None
    browser: str | None = None


@dataclass(frozen=True)
class Launch:
    """One start of the server. It is `ready` once it has been seen to take queries."""

    pid: int
    bolt_port: int
    http_port: int
    ready: bool = False


class Home:
    """The layout of a server's folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.conf = root / "conf"
        self.data = root / "data"
        self.log = root / "logs" / "console.log"
        self.lock = root / "server.lock"
        self.record = root / "server.json"
        self.password = root / "password"
        self.classes = root / "public"  # first on the class path, which Neo4j serves Browser from
        self.public = self.classes / "browser" / "gowdb"
        self.argument = f"--home-dir={root}"

    def launch(self) -> Launch | None:
        """The last start on record, whether or not its process still lives."""
        try:
            return Launch(**json.loads(self.record.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return None

    def save(self, launch: Launch) -> None:
        """Record a start, so that no reader sees half of it."""
        draft = self.record.with_suffix(".tmp")
        draft.write_text(json.dumps(asdict(launch)), encoding="utf-8")
        draft.replace(self.record)

    def process(self, launch: Launch) -> psutil.Process | None:
        """The live process of `launch`. A pid that has passed to another program does not count."""
        with suppress(psutil.Error):
            process = psutil.Process(launch.pid)
            if self.argument in process.cmdline():
                return process
        return None

    def address(self, launch: Launch) -> Address:
        """Where `launch` listens."""
        return Address(
            uri=f"bolt://127.0.0.1:{launch.bolt_port}",
            user=USER,
            password=self.password.read_text(encoding="utf-8"),
            database="neo4j",
            browser=f"http://localhost:{launch.http_port}/browser/",
        )
