"""The time and the peak memory of each list of saved games, in a folder that holds very many.

    python3 benches/saved_games.py target/release/narabe [OTHER-NARABE...] [--games 100000]

Every program named is measured in the same run, on the same games. It needs Linux.
"""

import argparse
import os
import pty
import socket
import statistics
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

RUNS = 5
OPPONENTS = ["engine:3", "experience:3", "minimax:2", "wintable"]

Process = subprocess.Popen[bytes]


def fill(program: str, home: Path, count: int) -> None:
    """Plays a game against each opponent, and copies them as if a person had played."""
    for opponent in OPPONENTS:
        flags = ["play", "--plain", "--watch", "engine:3", "--opponent", opponent, "--seed", "1"]
        subprocess.run([program, *flags], input=b"", stdout=subprocess.DEVNULL, check=True)
    played = sorted((home / "games").glob("*.sgf"))
    texts = [path.read_text().replace("NH[engine:3]", "NH[human]") for path in played]
    for number in range(count - len(played)):
        path = home / "games" / f"2026-01-01-000000-{number:06}.sgf"
        path.write_text(texts[number % len(texts)])
        os.utime(path, (1e9 + number, 1e9 + number))


def finish(process: Process, started: float, answered: float | None = None) -> tuple[float, float]:
    """The seconds until the answer or else the end, and the peak megabytes."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if answered is None and process.returncode != 0:
        raise RuntimeError(f"{process.args!r} failed")
    return (answered or time.perf_counter()) - started, usage.ru_maxrss / 1024


def command(*arguments: str) -> Callable[[str], tuple[float, float]]:
    def run(program: str) -> tuple[float, float]:
        started = time.perf_counter()
        return finish(subprocess.Popen([program, *arguments], stdout=subprocess.DEVNULL), started)

    return run


def menu(program: str) -> tuple[float, float]:
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    started = time.perf_counter()
    environment = {**os.environ, "TERM": "xterm"}
    process = subprocess.Popen([program], stdin=terminal, stdout=terminal, env=environment)
    os.close(terminal)
    drawn = b""
    while b"Opponent" not in drawn:
        drawn += os.read(screen, 4096)
    answered = time.perf_counter()
    os.write(screen, b"q")
    measured = finish(process, started, answered)
    os.close(screen)
    return measured


def page(program: str) -> tuple[float, float]:
    """Asks the server as the page does, over a WebSocket."""
    flags = ["serve", "--no-open", "--port", "0"]
    server = subprocess.Popen([program, *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert server.stdout
    address = urlsplit(server.stdout.readline().decode().strip())
    with socket.create_connection((address.hostname, address.port or 0)) as connection:
        connection.sendall(
            f"GET /socket HTTP/1.1\r\nHost: {address.netloc}\r\nOrigin: http://{address.netloc}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        connection.recv(4096)
        request = b'{"id": 1, "type": "games", "skip": 0}'
        started = time.perf_counter()
        # One text frame, masked with zeros.
        connection.sendall(bytes([0x81, 0x80 | len(request), 0, 0, 0, 0]) + request)
        if b'"type":"games"' not in connection.recv(4096):
            raise RuntimeError("the server sent no list")
        answered = time.perf_counter()
    server.terminate()
    return finish(server, started, answered)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+")
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    lists = {
        "menu": menu,
        "page's list": page,
        "stats": command("stats"),
        "review --last --nodes 1": command("review", "--last", "--nodes", "1"),
    }
    with tempfile.TemporaryDirectory() as home:
        os.environ["NARABE_HOME"] = home
        fill(options.programs[0], Path(home), options.games)
        for program in options.programs:
            seconds, megabytes = lists["stats"](program)
            print(f"{program}\n  {'first sight':24} {seconds:6.2f} s {megabytes:6.0f} MB")
            # A program that keeps no index is as slow each time, and is run once.
            runs = RUNS if program == options.programs[0] else 1
            for name, measure in lists.items():
                times, peaks = zip(*(measure(program) for _ in range(runs)), strict=True)
                print(f"  {name:24} {statistics.median(times):6.2f} s {max(peaks):6.0f} MB")


if __name__ == "__main__":
    main()
