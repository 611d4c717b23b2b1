"""Runs an agent's client against a scripted model, and records what the model is sent.

    unshare -rn python3 stand_in.py REQUESTS_FILE SHELL_COMMAND CLIENT [ARGUMENT ...]

Asked `RUN`, the model has the client run SHELL_COMMAND. Asked `TALK`, it answers at length.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
import uuid
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

PORT = 8399
Json = dict[str, Any]

requests_file, shell_command, *client = sys.argv[1:]
has_run = threading.Event()


def next_step() -> str | None:
    """The model's answer, or None if it calls the shell."""
    asked = client[-1]
    if "RUN" in asked and not has_run.is_set():
        has_run.set()
        return None
    return "A long DETOUR about the linker. " * 100 if "TALK" in asked else "Done."


def anthropic(request: Json, answer: str | None) -> Iterator[Json]:
    usage = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant"}
    yield {"type": "message_start", "message": message | {"model": request["model"], "content": [], "usage": usage}}
    if answer is None:
        block: Json = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": "Bash", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": shell_command})}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": answer}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "end_turn" if answer else "tool_use"}, "usage": usage}
    yield {"type": "message_stop"}


def openai(request: Json, answer: str | None) -> Iterator[Json]:
    if answer is None:
        call = {"type": "function_call", "call_id": f"call_{uuid.uuid4().hex}", "name": "exec_command"}
        item: Json = call | {"arguments": json.dumps({"cmd": shell_command, "login": False})}
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer}]}
    response = {"id": f"resp_{uuid.uuid4().hex}"}
    yield {"type": "response.created", "response": response}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": response}


def gemini(request: Json, answer: str | None) -> Iterator[Json]:
    call = {"functionCall": {"name": "run_shell_command", "args": {"command": shell_command}}}
    content = {"role": "model", "parts": [call if answer is None else {"text": answer}]}
    yield {"candidates": [{"content": content, "finishReason": "STOP"}]}


APIS = {"/v1/messages": anthropic, "/responses": openai, ":streamGenerateContent": gemini}


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        api = next((api for ending, api in APIS.items() if path.endswith(ending)), None)
        if api is None:
            self.send_error(404)
            return
        with open(requests_file, "a", encoding="utf-8") as record:
            print(json.dumps(request, ensure_ascii=False, separators=(",", ":")), file=record)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in api(request, next_step()):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())


def raise_loopback() -> None:
    """A new network namespace has only this interface, and it is down."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("Run this in a network namespace of its own, so that the client reaches nothing else.")
    set_flags, up = 0x8914, 0x1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


raise_loopback()
server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
threading.Thread(target=server.serve_forever, daemon=True).start()
sys.exit(subprocess.run(client, stdin=subprocess.DEVNULL, timeout=240).returncode)
