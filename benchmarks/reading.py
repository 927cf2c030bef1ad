"""Time and memory to read chip counts and print their equities, by rows and format."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import xlsxwriter


def write(path, size):
    rows = ((f"Player {seat}", 1000 + seat * 7919 % 900_000) for seat in range(size))
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
            sheet = book.add_worksheet()
            for row, (_, stack) in enumerate(rows):
                sheet.write_number(row, 0, stack)
    elif path.suffix == ".json":
        with path.open("w") as file:
            file.writelines(
                f"{',' if at else '['}{json.dumps({'name': name, 'stack': stack})}"
                for at, (name, stack) in enumerate(rows)
            )
            file.write("]")
    else:
        with path.open("w") as file:
            file.writelines(f"{name},{stack}\n" for name, stack in rows)


def measure(path):
    command = [sys.executable, "-m", "icmkit", "equity", "--stacks", path, "--prizes", "5,3,2"]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main():
    print("| Format | 100,000 rows | 1,000,000 rows | Time ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("csv", "json", "xlsx"):
            path, runs = Path(folder) / f"counts.{ending}", []
            for size in (100_000, 1_000_000):
                write(path, size)
                runs.append(measure(path))
            cells = " | ".join(f"{seconds:.1f} s, {memory:,.0f} MB" for seconds, memory in runs)
            print(f"| {ending} | {cells} | {runs[1][0] / runs[0][0]:.1f} |")


if __name__ == "__main__":
    main()
