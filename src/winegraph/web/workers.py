"""The processes that answer whatever comes with a file or may take long, so that none of it can harm the server."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import HTTPException, Request

from winegraph.errors import BadInput
from winegraph.host import Caps, Stopped
from winegraph.host.processes import Worker
from winegraph.model import Model

T = TypeVar("T")

CAPS = Caps(memory=2_000_000_000, seconds=120)
AT_ONCE = 2 if (os.cpu_count() or 1) < 4 else 4
MAX_WAITING = 32

_GRACE_SECONDS = 1  # The page drops a question for the next, and ending a quick one is cheaper than a new process.

_model: Model
"""In a worker, its copy of the server's model."""


class Workers:
    """They are started as they are needed and then kept, for each takes a moment to load the model."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._idle: list[Worker] = []
        self._places = asyncio.Semaphore(AT_ONCE)
        self._questions = 0

    async def answer(self, request: Request, job: Callable[[Model], T]) -> T:
        """What the job gives for the model. It is given up when the request's client has gone."""
        if self._questions >= AT_ONCE + MAX_WAITING:
            raise HTTPException(429, "The server is busy with other files. Try again in a moment.")
        self._questions += 1
        work, gone = asyncio.create_task(self._in_turn(job)), asyncio.create_task(_departure(request))
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise HTTPException(408, "The client has gone.")
            return work.result()
        finally:
            self._questions -= 1
            work.cancel()
            gone.cancel()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    async def _in_turn(self, job: Callable[[Model], T]) -> T:
        async with self._places:
            self._idle = [worker for worker in self._idle if worker.alive]
            worker, model = (self._idle.pop(), None) if self._idle else (Worker(), self._model)
            try:
                return await asyncio.to_thread(worker.call, partial(_run, job, model), CAPS)
            except asyncio.CancelledError:
                worker.close()
                raise
            except RecursionError:  # Python can parse deeper JSON than it can pickle.
                raise BadInput("That request is nested too deeply.") from None
            except Stopped:
                raise BadInput(
                    "That takes more memory or time than the server allows. A file may be damaged, too long, "
                    "or have a stray cell far from the rest: save the list alone as a new file."
                ) from None
            finally:
                if worker.alive:
                    self._idle.append(worker)


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await asyncio.sleep(_GRACE_SECONDS)


def _run(job: Callable[[Model], T], model: Model | None) -> T:
    """In a worker. The model comes with its first job only."""
    global _model
    if model is not None:
        _model = model
    return job(_model)
