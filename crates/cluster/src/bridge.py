"""Carries a program's tasks to a Ray cluster. The program runs it as `python3 -c THIS ADDRESS`.

Each line of standard input is a task, as JSON. Standard output gets one line with the cluster's
cores, and then one for each task as it ends: its number, and its output in hex or its error.
"""

import json
import logging
import os
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from typing import Any

# A task whose worker or node dies is run again, elsewhere if need be, this many times.
RETRIES = 10
CONNECT_SECONDS = 5.0

# Ray prints as it likes, so the program is answered on a copy of standard output that Ray cannot see.
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
answering = threading.Lock()


def answer(**fields: object) -> None:
    with answering:
        print(json.dumps(fields), file=answers, flush=True)


def perform(task_input: str, names: list[str], *contents: bytes) -> dict[str, str]:
    """On a worker: lays out the files, and runs the first of them with the task's input."""
    with tempfile.TemporaryDirectory(prefix="narabe-") as folder:
        for name, content in zip(names, contents, strict=True):
            Path(folder, name).write_bytes(content)
        program = Path(folder, names[0])
        program.chmod(0o700)
        # The program ends when its input closes, so it does not outlive a worker that is killed.
        its_input, ours = os.pipe()
        with open(its_input, "rb") as reader, open(ours, "wb") as writer:
            pipe = subprocess.PIPE
            child = subprocess.Popen(
                [program, "task"], cwd=folder, stdin=reader, stdout=pipe, stderr=pipe
            )
            writer.write(task_input.encode() + b"\n")
            writer.flush()
            output, errors = child.communicate()
    if child.returncode < 0:
        # Ray retries after an exception. A node that is shutting down may kill the task first.
        raise RuntimeError(f"{names[0]} was ended by signal {-child.returncode}")
    if child.returncode > 0:
        cause = errors.decode(errors="replace").strip().removeprefix(f"{program.stem}: ")
        return {"error": f"on {socket.gethostname()}: {cause}"}
    return {"output": output.hex()}


def last_line(error: BaseException) -> str:
    return (str(error).strip() or repr(error)).splitlines()[-1]


def report(number: int, outcome: Future[dict[str, str]]) -> None:
    error = outcome.exception()
    answer(number=number, **({"error": last_line(error)} if error else outcome.result()))


def serve(address: str) -> None:
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if address != "auto":
        if not port.isdecimal():
            raise ValueError("write the head node's HOST:PORT, or auto")
        # Ray would go on trying a wrong address for minutes.
        socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
    try:
        import ray
    except ImportError:
        raise ValueError(f"{sys.executable} has no Ray: pip install ray") from None

    ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    answer(cores=[int(node["Resources"].get("CPU", 0)) for node in nodes if node["Alive"]])

    remote = ray.remote(max_retries=RETRIES, retry_exceptions=True)(perform)

    @cache
    def stored(path: str) -> Any:
        return ray.put(Path(path).read_bytes())

    for line in sys.stdin.buffer:
        task = json.loads(line)
        names = [name for name, _ in task["files"]]
        contents = [stored(path) for _, path in task["files"]]
        outcome = remote.options(num_cpus=task["cores"]).remote(task["input"], names, *contents)
        outcome.future().add_done_callback(partial(report, task["number"]))


if __name__ == "__main__":
    try:
        serve(sys.argv[1])
    except Exception as error:  # noqa: BLE001 - whatever it is, the program tells it in one line
        answer(error=last_line(error))
