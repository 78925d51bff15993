"""Plays llama-server, for the lies and faults that a real one won't produce on demand."""

import json
import os
import signal
import sys
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingUnixStreamServer

PROGRAM = Path(__file__).resolve()
TRAITS = json.loads(PROGRAM.with_suffix(".json").read_text())


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_details):
        pass

    def do_GET(self):
        self.send(503 if TRAITS.get("loads_forever") else 200)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if body.get("stream"):
            with suppress(ConnectionError):
                self.stream(self.next_reply(body))
        else:
            time.sleep(TRAITS.get("seconds", 0))
            self.send(501 if "/slots" in self.path else 200)

    def send(self, status):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps({"error": {"message": "scripted"}}).encode())

    def next_reply(self, body):
        with PROGRAM.with_name("requests").open("a+") as requests:
            requests.seek(0)
            reply = json.loads(PROGRAM.with_name("replies").read_text())[len(requests.readlines())]
            print(json.dumps(body), file=requests)
        return {"text": reply, "ending": "stop"} if isinstance(reply, str) else reply

    def stream(self, reply):
        self.send_response(200)
        self.end_headers()
        for piece in [None, *reply["text"]]:
            self.event({"delta": {"content": piece}, "finish_reason": None})
        match reply["ending"]:
            case "hang":
                self.rfile.read()
                PROGRAM.with_name("hung-up").touch()
            case "garbage":
                self.wfile.write(b"data: {oops\n\n")
            case "SIGKILL" | "SIGTERM" as name:
                os.kill(os.getpid(), signal.Signals[name])
            case reason:
                self.event({"delta": {}, "finish_reason": reason})

    def event(self, choice):
        self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())


if "dying_words" in TRAITS:
    sys.exit(TRAITS["dying_words"])
ThreadingUnixStreamServer(sys.argv[sys.argv.index("--host") + 1], Handler).serve_forever()
