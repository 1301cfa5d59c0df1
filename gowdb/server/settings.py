"""Every JVM flag and Neo4j setting of the private server."""

import json
import os
import re
from pathlib import Path

import psutil

from gowdb.errors import UsageError
from gowdb.server import browser_style
from gowdb.server.home import LOOPBACK

BOLT_PORT = 7687
HTTP_PORT = 7474
CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def machine_megabytes() -> int:
    """The machine's memory, or the container's share of it."""
    total: int = psutil.virtual_memory().total
    if CGROUP_LIMIT.exists() and (limit := CGROUP_LIMIT.read_text().strip()).isdigit():
        total = min(total, int(limit))
    return total >> 20


def heap_megabytes() -> int:
    """GOWDB_HEAP, or else a quarter of the memory, from 1 to 8 GB."""
    wanted = os.environ.get("GOWDB_HEAP")
    if not wanted:
        return min(max(machine_megabytes() // 4, 1024), 8192)
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mg])b?", wanted.strip().lower())
    megabytes = int(float(size[1]) * (1024 if size[2] == "g" else 1)) if size else 0
    if megabytes < 256:
        raise UsageError(f"GOWDB_HEAP is {wanted!r}. Give a size of 256m or more, such as 2g.")
    return megabytes


def jvm_flags() -> list[str]:
    """The options of the server's Java process. Started this way, Neo4j ignores heap settings."""
    heap = heap_megabytes()
    return [
        f"-Xmx{heap}m",
        f"-Xms{min(heap, 2048)}m",
        # Loading makes short-lived objects. This collector, with a large young generation, clears
        # them faster than G1.
        "-XX:+UseParallelGC",
        f"-Xmn{min(heap // 3, 1024)}m",
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--add-opens=java.base/java.io=ALL-UNNAMED",
        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
        "-Dfile.encoding=UTF-8",
        "-Djava.awt.headless=true",
    ]


def neo4j_settings(bolt_port: int, http_port: int) -> dict[str, str]:
    """The contents of neo4j.conf."""
    bolt = " ".join(f"ws://{host}:{bolt_port}" for host in ("localhost", LOOPBACK))
    return {
        # Reachable from this machine only, with a password, and silent towards the outside.
        "server.default_listen_address": LOOPBACK,
        "server.bolt.listen_address": f"{LOOPBACK}:{bolt_port}",
        "server.bolt.advertised_address": f"localhost:{bolt_port}",
        "server.http.listen_address": f"{LOOPBACK}:{http_port}",
        "server.http.advertised_address": f"localhost:{http_port}",
        "dbms.security.auth_enabled": "true",  # any web page can open a WebSocket to loopback
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "server.directories.import": "import",  # without it, LOAD CSV reads any file
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # or stopping idles 10 s
        # GDS
        "server.directories.plugins": "gds",
        "dbms.security.procedures.unrestricted": "gds.*",
        # Memory and disk. Transaction logs would otherwise grow to twice the store.
        "server.memory.pagecache.size": f"{min(max(machine_megabytes() // 6, 256), 8192)}m",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.rotation.size": "16m",
        "db.checkpoint.interval.time": "10s",
        # Browser
        "browser.post_connect_cmd": (
            "config autoComplete:false; "
            "config maxFrames:200; "  # or the 15th result would close the guide
            # A style that Browser had to fetch could arrive last, and push the guide out of view.
            f"style {json.dumps(browser_style.rules())}; "
            f"play http://localhost:{http_port}/browser/gowdb/guide.html"
        ),
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
            f"font-src 'self' data:; connect-src 'self' {bolt} http://localhost:{http_port} "
            f"http://localhost:{bolt_port}; frame-ancestors 'none'"
        ),
    }
