"""Downloads are checked, resumed and made once."""

import hashlib
import io
import os
import random
import signal
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from gowdb.errors import GowdbError
from gowdb.server import jars

FIRST = "/org/example/part0/1.0/part0-1.0.jar"


@pytest.fixture
def pinned(mirror, tmp_path):
    lines = []
    for number in range(8):
        content = random.Random(number).randbytes(200_000)
        mirror.files[f"/org/example/part{number}/1.0/part{number}-1.0.jar"] = content
        digest = hashlib.sha256(content).hexdigest()
        lines.append(f"lib org.example:part{number}:1.0 {len(content)} {digest}\n")
    path = tmp_path / "jars.txt"
    path.write_text("".join(lines))
    return path


def saved(tmp_path):
    return {path.read_bytes() for path in (tmp_path / "cache").rglob("*.jar")}


def test_installs_at_once_fetch_each_jar_once(mirror, pinned, tmp_path):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(jars.install, [pinned] * 3))) == 1
    assert saved(tmp_path) == set(mirror.files.values())
    assert sorted(mirror.requests) == sorted(mirror.files)
    assert [agent.partition("/")[0] for agent in mirror.agents] == ["gowdb"]


@pytest.mark.timeout(30)
def test_a_rate_limit_is_named_and_not_waited_out(mirror, pinned):
    mirror.faults[FIRST] = ["limit"] * 3
    with pytest.raises(GowdbError, match=r"limiting the downloads.*pause of 1800 seconds"):
        jars.install(pinned)


def test_d3_comes_with_the_server_or_alone_and_is_never_needed_to_start(
    mirror, pinned, monkeypatch
):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("d3/dist/d3.min.js", "var π")
    path = "/org/example/d3/7/d3-7.jar"
    mirror.files[path] = jar = content.getvalue()
    with pinned.open("a") as lines:
        lines.write(f"d3 org.example:d3:7 {len(jar)} {hashlib.sha256(jar).hexdigest()}\n")
    monkeypatch.setattr(jars, "PINNED", pinned)
    [fetched] = jars.install(pinned).glob("d3/*.jar")
    fetched.unlink()
    mirror.requests.clear()
    jars.install(pinned)
    assert mirror.requests == []
    assert jars.d3_script() == jars.d3_script() == "var π"
    assert mirror.requests == [path]


def test_the_pinned_d3_is_d3():
    assert "v7.9.0" in jars.d3_script()[:100]


def test_passing_faults_are_retried(mirror, pinned, tmp_path):
    mirror.faults[FIRST] = ["busy", "cut", "cut"]
    jars.install(pinned)
    assert saved(tmp_path) == set(mirror.files.values())


@pytest.mark.parametrize(
    ("faults", "cause"), [(["corrupt"], "checksum"), (["cut"] * 3, "broke off")]
)
def test_a_bad_jar_is_never_kept(mirror, pinned, tmp_path, faults, cause):
    mirror.faults[FIRST] = list(faults)
    with pytest.raises(GowdbError, match=rf"part0-1\.0\.jar.*{cause}"):
        jars.install(pinned)
    assert saved(tmp_path) <= set(mirror.files.values()) - {mirror.files[FIRST]}
    jars.install(pinned)
    assert saved(tmp_path) == set(mirror.files.values())


@pytest.mark.parametrize("ending", ["kill", "ctrl-c"] if os.name == "posix" else ["kill"])
def test_a_stalled_download_can_be_ended_and_resumes(mirror, pinned, tmp_path, ctrl_c, ending):
    mirror.faults[FIRST] = ["stall"]
    code = "import sys, pathlib, gowdb.server.jars as j; j.install(pathlib.Path(sys.argv[1]))"
    with subprocess.Popen([sys.executable, "-c", code, pinned]) as download:
        while len(saved(tmp_path)) < 7 and download.poll() is None:
            time.sleep(0.05)
        if ending == "kill":
            download.kill()
        else:
            download.send_signal(signal.SIGINT)
        assert download.wait(timeout=10)
    mirror.requests.clear()
    jars.install(pinned)
    assert mirror.requests == [FIRST]
    assert saved(tmp_path) == set(mirror.files.values())


def test_a_jar_cut_short_in_the_cache_is_fetched_again(mirror, pinned, tmp_path):
    next(jars.install(pinned).rglob("*.jar")).write_bytes(b"")
    jars.install(pinned)
    assert saved(tmp_path) == set(mirror.files.values())


def test_a_failing_mirror_is_named_without_its_password(mirror, pinned, monkeypatch):
    monkeypatch.setenv(jars.MIRROR, mirror.url.replace("//", "//me:secret@") + "/elsewhere")
    with pytest.raises(GowdbError, match=r"from 127\.0\.0\.1:\d+: HTTP 404") as failure:
        jars.install(pinned)
    assert "secret" not in str(failure.value)
    assert jars.MIRROR in str(failure.value)


def test_a_mirror_that_is_no_address(pinned, monkeypatch):
    monkeypatch.setenv(jars.MIRROR, "my mirror")
    with pytest.raises(GowdbError, match="not an http or https address"):
        jars.install(pinned)
