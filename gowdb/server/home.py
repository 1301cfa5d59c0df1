"""The files of one private server, and the record of its last start."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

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
        self.data = root / "data"
        self.system_store = self.data / "databases" / "system"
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
    draft = path.with_name(f"{path.name}.part")
    draft.touch(0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
