"""Writes fresh random graphs with TensorFlow's own predicates, as a corpus for the agreement test.

Usage: deadness.py CORPUS FOLDER [FIRST_SEED COUNT]

Then run DeadnessAgreementTest with -Dsettle.corpus=FOLDER. The corpus's oracle must be built.
"""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path


def main(corpus: Path, folder: Path, first: str = "5000", count: str = "1500") -> None:
    clustering, cases = corpus / "clustering", folder / "clustering" / "cases"
    cases.mkdir(parents=True)
    generator = clustering / "generate" / "random_graphs.py"
    subprocess.run([sys.executable, "-B", generator, first, count, cases / "index.tsv"], check=True)
    graphs = sorted((cases / "random").glob("*.pbtxt"))
    with tempfile.TemporaryDirectory() as answers:
        jobs = "".join(f"{answers}/{graph.name}\t{graph}\t--show\tdeadness\n" for graph in graphs)
        oracle = [str(clustering / "oracle" / "cluster"), "--batch", "0"]
        subprocess.run(oracle, input=jobs, text=True, stdout=subprocess.DEVNULL, check=True)
        with gzip.open(cases / "deadness.tsv.gz", "wt") as table:
            for graph in graphs:
                rows = Path(answers, graph.name).read_text().splitlines()
                if rows[0] != "ERROR":
                    table.writelines(f"random/{graph.name}\t{row}\n" for row in rows)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 5):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), *sys.argv[3:])
