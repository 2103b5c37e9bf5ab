"""A class of visitors who speak Streamlit's websocket protocol, to loopback only, for a bounded time."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.cases import Case, Operation
from scripts.drive import Server

Visitor = Coroutine[Any, Any, None]


@dataclass(frozen=True)
class Script:
    """What can be done in a view. Made beforehand, so that the client stays light."""

    link: str
    live: list[list[Operation]]  # by control
    others: list[Operation] = field(default_factory=list)


def scripts_of(cases: list[Case], seed: int) -> dict[str, list[Script]]:
    """By lesson."""
    rng, scripts = random.Random(seed), dict[str, list[Script]]()
    for case in cases:
        script = Script(case.link, list(case.live(rng, 2000).values()), list(case.others(rng).values()))
        scripts.setdefault(case.lesson.id, []).append(script)
    return scripts


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0
    megabytes: list[float] = field(default_factory=list)

    def p(self, percent: float) -> float:
        return 1000 * float(np.percentile(self.seconds, percent))


class Client:
    def __init__(self, socket: ClientConnection, link: str, tally: Tally) -> None:
        self.socket, self.tally, self.number = socket, tally, 0
        self.page, _, self.query = link.partition("?")
        self.page_hash = self.widget = self.fragment = self.epoch = ""

    async def rerun(self, message: dict[str, Any] | None = None) -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash, state.query_string = self.page, self.page_hash, self.query
        if message:
            state.fragment_id = self.fragment
            state.widget_states.widgets.add(id=self.widget, json_value=json.dumps({"message": message}))
        await self.socket.send(request.SerializeToString())
        answered = False
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), 60))
            kind, element = reply.WhichOneof("type"), reply.delta.new_element
            if kind == "new_session":
                self.page_hash = reply.new_session.page_script_hash
            elif kind == "page_info_changed":
                self.query = reply.page_info_changed.query_string
            elif element.HasField("exception"):
                self.tally.errors += 1
            elif element.bidi_component.component_name == "mlviz":
                content = element.bidi_component.bytes
                self.widget, self.fragment = element.bidi_component.id, reply.delta.fragment_id
                self.epoch = self.epoch or json.loads(content)["epoch"]
                answered = b'"answered":%d,' % self.number in content
                self.tally.errors += b"has a fault" in content
            elif kind == "script_finished" and answered:
                return

    async def change(self, operation: Operation, dragging: bool = False) -> None:
        self.number += 1
        began = time.perf_counter()
        operations = [[self.number, *operation]]
        await self.rerun(
            {
                "epoch": self.epoch,
                "number": self.number,
                "operations": operations,
                "dragging": dragging,
                "steps": False,
            }
        )
        self.tally.seconds.append(time.perf_counter() - began)


@asynccontextmanager
async def client(server: Server, link: str, tally: Tally) -> AsyncIterator[Client]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(
        address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None, open_timeout=60
    ) as socket:
        visitor = Client(socket, link, tally)
        await visitor.rerun()
        yield visitor


async def student(server: Server, scripts: list[Script], seed: int, until: float, tally: Tally) -> None:
    """A change every 3 s on average, one in five by a menu or button. A tab lasts one to three minutes."""
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, 15))
    while time.monotonic() < until:
        script, leaves = rng.choice(scripts), min(until, time.monotonic() + rng.uniform(60, 180))
        async with client(server, script.link, tally) as visitor:
            due = time.monotonic() + rng.uniform(0, 3)
            while time.monotonic() < leaves:
                await asyncio.sleep(due - time.monotonic())
                due += rng.uniform(2, 4)
                slides = script.live and (not script.others or rng.random() < 0.8)
                await visitor.change(rng.choice(rng.choice(script.live) if slides else script.others))


async def dragger(
    server: Server, script: Script, seed: int, until: float, tally: Tally, held: bool = True
) -> None:
    """Sends the next value as soon as the last is answered, as the page does while a control is `held`."""
    rng = random.Random(seed)
    operations = rng.choice(script.live)
    async with client(server, script.link, tally) as visitor:
        while time.monotonic() < until:
            await visitor.change(rng.choice(operations), dragging=held)


def run(server: Server, visitors: list[Visitor], tally: Tally) -> None:
    """Notes the server's memory every 5 s meanwhile."""

    async def together() -> None:
        everyone = asyncio.gather(*visitors, return_exceptions=True)
        while not everyone.done():
            tally.megabytes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
            await asyncio.wait([everyone], timeout=5)
        for fault in filter(None, everyone.result()):
            print("A visitor failed:", repr(fault))
            tally.errors += 1

    asyncio.run(together())
