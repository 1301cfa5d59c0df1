"""The files of one private server, and the record of its last start."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from gowdb.disk.atomic import atomic_write
from gowdb.errors import GowdbError
from gowdb.messages import either

USER = "neo4j"
DATABASE = "neo4j"
LOOPBACK = "127.0.0.1"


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
        self.settings = self.conf / "neo4j.conf"
        self.data = root / "data"
        self.corpus_store = self.data / "databases" / DATABASE
        self.system_store = self.data / "databases" / "system"  # the accounts, and no corpus
        self.system_logs = self.data / "transactions" / "system"
        self.resetting = self.data / "resetting"  # exists until a new password has first worked
        self.unfinished = self.data / "unfinished"  # exists until a new store has first opened
        self.gds = root / "gds"
        self.log = root / "logs" / "console.log"
        self.debug_log = root / "logs" / "debug.log"
        self.lock = root / "server.lock"
        self.record = root / "server.json"
        self.password = root / "password"
        self.classes = root / "public"  # first on the class path, which Neo4j serves Browser from
        self.public = self.classes / "browser" / "gowdb"

    def launch(self) -> Launch | None:
        """The last start on record, whether or not its process still lives."""
        try:
            return Launch(**json.loads(self.record.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def save(self, launch: Launch) -> None:
        """Record a start."""
        write_private(self.record, json.dumps(asdict(launch)))

    def address(self, launch: Launch) -> Address:
        """Where `launch` listens."""
        if not self.password.exists():
            raise GowdbError(
                f"The file {self.password} is missing.\n"
                f"Put it back, or get a new password with: {server_command('reset-password')}"
            )
        return Address(
            uri=f"bolt://{LOOPBACK}:{launch.bolt_port}",
            user=USER,
            password=self.password.read_text(encoding="utf-8").strip(),
            database=DATABASE,
            browser=f"http://localhost:{launch.http_port}/browser/",
        )

    def output(self) -> str:
        """What the last Java process printed."""
        return self.log.read_text(encoding="utf-8", errors="replace")


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, and that no reader sees half of."""
    with atomic_write(path, private=True) as draft:
        draft.write_text(text, encoding="utf-8")


def server_command(name: str) -> str:
    """A subcommand of `gowdb server`, worded for the interface in use."""
    return either(python=f"gowdb.server.{name.replace('-', '_')}()", cli=f"gowdb server {name}")
