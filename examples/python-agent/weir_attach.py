"""Attaches Python functions to a Weir factory over gRPC. Copy this file, and point PROTO_DIR at Weir's proto folder."""

import json
import queue
import sys
import threading
import time
from pathlib import Path
from typing import Any, Callable, Optional

import grpc

PROTO_DIR = Path(__file__).resolve().parents[2] / "proto" / "weir" / "v1"
RECONNECT_SECONDS = 1
MAX_MESSAGE_BYTES = 64 * 1024 * 1024

sys.path.append(str(PROTO_DIR))
messages, services = grpc.protos_and_services("agent_factory.proto")


class Cancelled(Exception):
    """The firing was cancelled, or the factory went away."""


class Firing:
    """What a handler can do. Each firing has a thread of its own."""

    def __init__(self, firing_id: str, fire: Any, outbox: queue.Queue) -> None:
        self.properties: dict = json.loads(fire.properties_json)
        self.idempotency_key: str = fire.idempotency_key
        self.cancelled = threading.Event()
        self._id = firing_id
        self._outbox = outbox
        self._replies: queue.Queue = queue.Queue()

    def emit(self, output: str, value: Any) -> None:
        self._send(chunk={"output": output, "value_json": json.dumps(value)})

    def charge(self, cost_usd: float = 0, tokens: int = 0) -> None:
        self._send(usage={"cost_usd": cost_usd, "tokens": tokens})

    def step(self, name: str, work: Callable[[], Any]) -> Any:
        """Runs `work` unless an earlier attempt did, and returns its recorded result."""
        reply = self._exchange(begin_step={"name": name})
        if reply.HasField("run_step"):
            reply = self._exchange(end_step={"name": name, "value_json": json.dumps(work())})
        return json.loads(reply.step_recorded.value_json)

    def sleep(self, seconds: float) -> None:
        if self.cancelled.wait(seconds):
            raise Cancelled

    def _send(self, **message: Any) -> None:
        self._outbox.put(messages.AttachRequest(firing_id=self._id, **message))

    def _exchange(self, **message: Any) -> Any:
        self._send(**message)
        reply = None if self.cancelled.is_set() else self._replies.get()
        if reply is None:
            raise Cancelled
        return reply

    def _cancel(self) -> None:
        self.cancelled.set()
        self._replies.put(None)


Handler = Callable[[dict, Firing], Optional[dict]]


def serve(address: str, agents: list[tuple[dict, Handler]], token: Optional[str] = None, tls: bool = False) -> None:
    """Serves (registration, handler) pairs for ever, and attaches again whenever the factory restarts."""
    options = [("grpc.max_receive_message_length", MAX_MESSAGE_BYTES)]
    while True:
        try:
            with (
                grpc.secure_channel(address, grpc.ssl_channel_credentials(), options)
                if tls
                else grpc.insecure_channel(address, options)
            ) as channel:
                _attach(channel, agents, token)
        except grpc.RpcError as error:
            if error.code() in (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.UNAUTHENTICATED):
                sys.exit(f"Weir refused: {error.details()}")
            print(f"Waiting for Weir at {address}", file=sys.stderr)
        time.sleep(RECONNECT_SECONDS)


def _attach(channel: grpc.Channel, agents: list[tuple[dict, Handler]], token: Optional[str]) -> None:
    handlers = {registration["name"]: handler for registration, handler in agents}
    firings: dict[str, Firing] = {}
    outbox: queue.Queue = queue.Queue()
    outbox.put(messages.AttachRequest(hello={"agents_json": [json.dumps(each) for each, _ in agents]}))
    metadata = [("authorization", f"Bearer {token}")] if token else []

    def run(firing: Firing, fire: Any) -> None:
        try:
            outputs = handlers[fire.agent](json.loads(fire.inputs_json), firing)
            firing._send(result={"outputs_json": json.dumps(outputs or {})})
        except Cancelled:
            pass
        except Exception as error:
            firing._send(result={"failure": {"message": f"{type(error).__name__}: {error}", "retryable": True}})
        finally:
            del firings[firing._id]

    try:
        for response in services.AgentFactoryServiceStub(channel).Attach(iter(outbox.get, None), metadata=metadata):
            kind = response.WhichOneof("message")
            firing = firings.get(response.firing_id)
            if kind == "welcome":
                print(f"Attached: {', '.join(response.welcome.versions)}", flush=True)
            elif kind == "fire":
                firing = firings[response.firing_id] = Firing(response.firing_id, response.fire, outbox)
                threading.Thread(target=run, args=(firing, response.fire), daemon=True).start()
            elif firing and kind == "cancel":
                firing._cancel()
            elif firing:
                firing._replies.put(response)
    finally:
        outbox.put(None)
        for firing in list(firings.values()):
            firing._cancel()
