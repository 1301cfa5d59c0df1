"""Resolve Neo4j's jars with Maven, and rewrite the lists of their sizes and checksums.

For maintainers, after changing a version below. `make jars` runs it, and needs `mvn` and a JDK.
The lists are committed because resolving on a user's machine is slow and picks other versions.
"""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
GDS = ["proc", "proc-sysinfo", "opengds-extension", "open-model-catalog"]
BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"
D3 = "org.webjars.npm:d3:7.9.0"
COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
HEADER = "# From scripts/pin_jars.py: folder, Maven coordinate, bytes, SHA-256\n"


def pom(coordinates: list[str]) -> str:
    """A Maven project that depends on `coordinates`."""
    dependencies = "".join(
        "<dependency><groupId>{}</groupId><artifactId>{}</artifactId>"
        "<version>{}</version></dependency>".format(*coordinate.split(":"))
        for coordinate in coordinates
    )
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>gowdb</groupId>"
        "<artifactId>server</artifactId><version>0</version>"
        f"<dependencies>{dependencies}</dependencies></project>"
    )


def resolve(coordinates: list[str]) -> dict[str, tuple[int, str]]:
    """The size and SHA-256 of every jar that `coordinates` need at run time, by coordinate."""
    with tempfile.TemporaryDirectory() as folder:
        project, repository = Path(folder, "pom.xml"), Path(folder, "jars")
        project.write_text(pom(coordinates), encoding="utf-8")
        options = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout=true"]
        maven = [shutil.which("mvn") or "mvn", "--batch-mode", "--quiet", "--strict-checksums"]
        subprocess.run(
            [*maven, "-f", project, COPY, *options, f"-DoutputDirectory={repository}"], check=True
        )
        jars = {}
        for jar in repository.rglob("*.jar"):
            *group, artifact, version, _ = jar.relative_to(repository).parts
            classifier = jar.stem.removeprefix(f"{artifact}-{version}").lstrip("-")
            coordinate = ":".join([".".join(group), artifact, version, classifier]).rstrip(":")
            content = jar.read_bytes()
            jars[coordinate] = len(content), hashlib.sha256(content).hexdigest()
        return jars


def pin(path: Path, neo4j_version: str, gds_version: str, gds_artifacts: list[str]) -> None:
    """Write one server's list. It is resolved as one graph, so each library has one version."""
    neo4j = f"org.neo4j:neo4j:{neo4j_version}"
    gds = [f"org.neo4j.gds:{artifact}:{gds_version}" for artifact in gds_artifacts]
    neo4j_own = {tuple(coordinate.split(":")[:2]) for coordinate in resolve([neo4j])}
    jars = resolve([neo4j, BROWSER, *gds]) | {D3: resolve([D3])[D3]}
    lines = []
    for coordinate, (size, digest) in jars.items():
        folder = "lib" if tuple(coordinate.split(":")[:2]) in neo4j_own else "plugins"
        folder = {BROWSER: "browser", D3: "d3"}.get(coordinate, folder)
        lines.append(f"{folder} {coordinate} {size} {digest}\n")
    path.write_text(HEADER + "".join(sorted(lines)), encoding="utf-8")
    print(f"{len(lines)} jars pinned in {path}")


if __name__ == "__main__":
    pin(ROOT / "gowdb/server/jars.txt", "5.26.30", "2.13.9", [*GDS, "open-write-services"])
    pin(ROOT / "tests/server/current_jars.txt", "2026.01.4", "2.26.0", GDS)
