"""Just enough of WebSocket (RFC 6455) to talk to a universe with nothing installed."""

import base64
import json
import os
import socket
from urllib.parse import urlsplit

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
FINAL = MASKED = 0x80


class Connection:
    """Sends messages to a universe. Iterate over it to receive them."""

    def __init__(self, address):
        url = urlsplit("//" + address.strip().split("://")[-1])
        self.socket = socket.create_connection((url.hostname, url.port or 4560), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")
        key = base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(
            f"GET /ws HTTP/1.1\r\nHost: {url.netloc}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        if b" 101 " not in self.stream.readline():
            raise ConnectionError("that is not a universe, or it needs TLS")
        while self.stream.readline().strip():
            pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def send(self, **message):
        self._write(TEXT, json.dumps(message).encode())

    def __iter__(self):
        text = b""
        while True:
            first, size = self._read(2)
            if size >= 126:
                size = int.from_bytes(self._read(2 if size == 126 else 8), "big")
            opcode, payload = first & 0x0F, self._read(size)
            if opcode == CLOSE:
                raise ConnectionError("the universe closed the connection")
            if opcode == PING:
                self._write(PONG, payload)
            elif opcode <= TEXT:  # a long message comes in several frames
                text += payload
                if first & FINAL:
                    yield json.loads(text)
                    text = b""

    def _read(self, size):
        data = self.stream.read(size)
        if len(data) < size:
            raise ConnectionError("the connection was lost")
        return data

    def _write(self, opcode, payload):
        size, mask = len(payload), os.urandom(4)
        length = bytes([MASKED | size]) if size < 126 else bytes([MASKED | 126]) + size.to_bytes(2, "big")
        masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))
        self.socket.sendall(bytes([FINAL | opcode]) + length + mask + masked)
