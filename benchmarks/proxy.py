"""The time that `memdrill proxy` adds to a first byte, and its memory.

python -m benchmarks.proxy

Exit status 1: it added 10 ms or more at the median, or its memory grew by a tenth.
"""

import json
import re
import statistics
import subprocess
import sys
import time

import httpx
import psutil
from starlette.requests import Request
from starlette.responses import Response

from memdrill.models.proxy_client import WATCHES, secret_file
from memdrill.system.loopback import serving
from memdrill.system.state import state_folder

PROMPT = "What is my preferred ink?"
MESSAGES = [{"role": "system", "content": "Be brief. " * 400}, {"role": "user", "content": PROMPT}]
BODY = json.dumps({"messages": MESSAGES}).encode()


async def model(scope, receive, send):
    async for _ in Request(scope, receive).stream():
        pass
    await Response(b"data: [DONE]\n\n")(scope, receive, send)


def first_byte(client, url, body=BODY):
    """In milliseconds."""
    start = time.perf_counter()
    with client.stream("POST", f"{url}/v1/chat/completions", content=body) as response:
        times = [time.perf_counter() for _ in response.raise_for_status().iter_raw()]
    return (times[0] - start) * 1000


def added(client, direct, proxy, count):
    return statistics.median(
        first_byte(client, proxy) - first_byte(client, direct) for _ in range(count)
    )


def measure(client, direct, proxy, process):
    def megabytes():
        return process.memory_info().rss / 2**20

    times = [added(client, direct, proxy, 500)]
    sizes = {"500 requests": megabytes()}
    for _ in range(9500):
        first_byte(client, proxy)
    sizes["10,000 requests"] = megabytes()
    first_byte(client, proxy, BODY + b" " * 20 * 2**20)
    sizes["one more of 20 MB"] = megabytes()
    signed = {"Authorization": f"Bearer {secret_file(proxy, state_folder()).read_text()}"}
    watch = {"prompt": PROMPT, "values": ["zaffre", "gamboge"]}
    client.put(f"{proxy}{WATCHES}1", json=watch, headers=signed).raise_for_status()
    times.append(added(client, direct, proxy, 100))
    print(f"Added to the first byte: {times[0]:.1f} ms, or {times[1]:.1f} ms while it watches")
    for after, size in sizes.items():
        print(f"Memory after {after}: {size:.0f} MB")
    return max(times) < 10 and max(sizes.values()) < 1.1 * min(sizes.values())


def main():
    command = [sys.executable, "-m", "memdrill", "proxy", "--port", "0", "--upstream"]
    with (
        serving(model) as direct,
        httpx.Client(trust_env=False) as client,
        subprocess.Popen([*command, direct], stdout=subprocess.PIPE, text=True) as process,
    ):
        try:
            proxy = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            return measure(client, direct, proxy, psutil.Process(process.pid))
        finally:
            process.terminate()


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
