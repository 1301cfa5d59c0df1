"""Time gowdb beside its peers, in one run on one machine, and print seconds, ratios and targets.

Needs the extra `benchmarks`. `scale` takes half an hour and 8 GB of disk; name parts to run fewer.
`--quick` only shows that the benchmark works: its figures mean nothing.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

import harness
import pandas as pd
import psutil
from timing import centralities, commands, first_run, loading, patterns, scale, writing
from timing.bench import Bench

PARTS = {
    "loading": loading.run,
    "writing": writing.run,
    "commands": commands.run,
    "patterns": patterns.run,
    "centralities": centralities.run,
    "first-run": first_run.run,
    "scale": scale.run,
}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--quick", action="store_true", help="no repeats, and only one server")
    arguments = parser.parse_args()
    memory = psutil.virtual_memory().total >> 30
    print(f"{platform.platform()}, {os.cpu_count()} cores, {memory} GB")
    with tempfile.TemporaryDirectory(prefix="gowdb-speed-") as folder:
        home = (arguments.home or Path(folder) / "home").resolve()
        os.environ.update(GOWDB_HOME=str(home), GOWDB_HEAP="2g")
        os.environ.pop("GOWDB_URI", None)
        with harness.database(home) as db:
            bench = Bench(db, arguments.corpora, Path(folder), arguments.prefix, arguments.quick)
            try:
                for name in arguments.only:
                    rows = []
                    for row in PARTS[name](bench):
                        rows.append(row.cells())
                        print(*rows[-1].values(), file=sys.stderr)  # a part can take long
                    harness.show(name, pd.DataFrame(rows), places=2)
            finally:
                if not arguments.home:
                    bench.command("server", "stop")


if __name__ == "__main__":
    main()
