"""Resolve the private server's jars with Maven and rewrite gowdb/server/jars.txt.

For maintainers, after changing a version below. Needs `mvn` and a JDK:

    python scripts/pin_jars.py
"""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

NEO4J = ["org.neo4j:neo4j:5.26.30"]
BROWSER = ["org.neo4j.client:neo4j-browser:5.24.0"]
GDS = [
    f"org.neo4j.gds:{name}:2.13.9"
    for name in (
        "proc",
        "proc-sysinfo",
        "opengds-extension",
        "open-model-catalog",
        "open-write-services",
    )
]
COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
LIST = Path(__file__).parents[1] / "gowdb" / "server" / "jars.txt"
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


def main() -> None:
    """Resolve everything as one graph, so that each library has one version."""
    neo4j_own = {tuple(coordinate.split(":")[:2]) for coordinate in resolve(NEO4J)}
    lines = []
    for coordinate, (size, digest) in resolve(NEO4J + BROWSER + GDS).items():
        if coordinate in BROWSER:
            folder = "browser"
        else:
            folder = "lib" if tuple(coordinate.split(":")[:2]) in neo4j_own else "plugins"
        lines.append(f"{folder} {coordinate} {size} {digest}\n")
    LIST.write_text(HEADER + "".join(sorted(lines)), encoding="utf-8")
    print(f"{len(lines)} jars pinned in {LIST}")


if __name__ == "__main__":
    main()
