"""The port's reading of HTTP, however the bytes are cut."""

import asyncio
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.bridge.http import Http, Refusal

POST = b"POST /mcp?x HTTP/1.1\r\nHost: localhost\r\n"
PLAIN = POST + b"content-LENGTH:  5 \r\n\r\nhello"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n2;a=b\r\nhe\r\n3\r\nllo\r\n0\r\nA: b\r\n\r\n"


class Pieces:
    def __init__(self, data, size):
        self._pieces = (data[start : start + size] for start in range(0, len(data), size))

    async def read(self):
        return next(self._pieces, b"")


def requests_in(data, size=4096, cut=False):
    async def read_all():
        http, found = Http(Pieces(data, size)), []
        with suppress(Refusal if cut else ()):
            while request := await http.request(60):
                found.append((request.path, await http.body()))
        return found

    return asyncio.run(read_all())


@given(st.lists(st.sampled_from([PLAIN, CHUNKED]), max_size=4), st.integers(1, 300))
def test_each_request_is_read_whole_and_a_cut_one_not_at_all(requests, size):
    found = requests_in(b"".join(requests) + PLAIN[:-1], size, cut=True)
    assert found == [("/mcp", b"hello")] * len(requests)


def test_nothing_is_read_after_the_last_request():
    assert len(requests_in(POST + b"Connection: Close\r\n\r\n" + PLAIN)) == 1
    assert len(requests_in(PLAIN.replace(b"1.1", b"1.0") + PLAIN)) == 1


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: -1\r\n\r\n", 400),
        (b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400),
        (b"Origin : a\r\n\r\n", 400),
        (b"Content-Length: 2000000\r\n\r\n" + bytes(2000000), 413),
        (b"Transfer-Encoding: chunked\r\n\r\n200000\r\n" + bytes(2000000), 413),
        (b"A: b\r\n" * 5000, 431),
    ],
    ids=range(6),
)
def test_a_doubtful_request_is_refused(rest, status):
    with pytest.raises(Refusal) as refused:
        requests_in(POST + rest)
    assert refused.value.status == status


@given(st.integers(0, len(CHUNKED)), st.binary(max_size=4))
def test_a_damaged_request_is_read_or_refused(at, noise):
    with suppress(Refusal):
        assert len(requests_in(CHUNKED[:at] + noise + CHUNKED[at + 1 :])) <= 1
