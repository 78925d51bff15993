"""One HTTP request for a pinned file, and what each kind of bad answer means."""

import re
from collections.abc import Generator

import requests

from pomelo_assistant import __version__
from pomelo_assistant.i18n import _

BLOCK = 2**16  # small, so that progress still moves on a slow line
TIMEOUT = 20.0  # seconds of silence
LONGEST_WAIT = 600  # seconds; the Hub counts requests over 300


class Refused(Exception):
    """This address won't give the file, however often it is asked."""


class Interrupted(Exception):
    """Worth another try, after at least `wait` seconds."""

    def __init__(self, cause: str, wait: int = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class _Session(requests.Session):
    """Sends no login but an address's own. requests would give any host the one in ~/.netrc."""

    def prepare_request(self, request: requests.Request) -> requests.PreparedRequest:
        login = requests.utils.get_auth_from_url(request.url)
        request.auth = login if any(login) else lambda prepared: prepared
        return super().prepare_request(request)

    def rebuild_auth(
        self, redirected: requests.PreparedRequest, earlier: requests.Response
    ) -> None:
        if self.should_strip_auth(earlier.url, redirected.url):  # type: ignore[no-untyped-call]
            redirected.headers.pop("Authorization", None)


def blocks(address: str, offset: int, size: int) -> Generator[tuple[int, bytes], None, None]:
    """The file's blocks with their positions, from `offset`, or earlier if Range is ignored."""
    headers = {"Accept-Encoding": "identity", "User-Agent": f"pomelo-assistant/{__version__}"}
    if offset:
        headers["Range"] = f"bytes={offset}-"
    hooks = {"response": _skip_redirect_body}
    try:
        with (
            _Session() as web,
            web.get(
                address, headers=headers, hooks=hooks, stream=True, timeout=TIMEOUT
            ) as response,
        ):
            _check_status(response)
            position = _start(response, offset, size)
            for block in response.iter_content(BLOCK):
                yield position, block
                position += len(block)
    except requests.exceptions.ProxyError as error:
        raise Interrupted(_("the proxy didn't connect to it")) from error
    except requests.exceptions.SSLError as error:
        raise Interrupted(
            _("the secure connection failed, so check the clock and any proxy")
        ) from error
    except requests.TooManyRedirects as error:
        raise Refused(_("it redirects without end")) from error
    except ValueError as error:  # also a SOCKS proxy where PySocks is missing
        raise Refused(_("its address, or the proxy's, can't be used")) from error
    except OSError as error:
        raise Interrupted(_("the connection failed")) from error


def _skip_redirect_body(response: requests.Response, **_options: object) -> None:
    """requests would read all of it into memory."""
    if response.is_redirect:
        response.close()


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    cause = _("it answered with error {status}").format(status=status)
    if status == 429 or (status == 503 and _asked_wait(response)):
        if _asked_wait(response) > LONGEST_WAIT:
            raise Refused(_("it is too busy for now"))
        raise Interrupted(_("it is too busy for now"), _asked_wait(response))
    if status == 511 or (status == 200 and "html" in response.headers.get("Content-Type", "")):
        raise Refused(_("it sent a web page instead of the file, so this network may need a login"))
    # A signed address that has expired gives 403, or GitHub's 618. Asking again gets a new one.
    if status == 408 or status >= 500 or (status == 403 and response.history):
        raise Interrupted(cause)
    if status not in (200, 206):
        raise Refused(cause)


def _asked_wait(response: requests.Response) -> int:
    hub = re.search(r"\bt=([0-9]+)", response.headers.get("RateLimit", ""))
    asked = hub or re.fullmatch("([0-9]+)", response.headers.get("Retry-After", ""))
    return int(asked[1]) if asked else 0


def _start(response: requests.Response, offset: int, size: int) -> int:
    """Where the body starts in the file. A file of another size is refused unread."""
    if response.status_code == 206:
        span = re.fullmatch(r"bytes (\d+)-\d+/(\d+|\*)", response.headers.get("Content-Range", ""))
        if span and int(span[1]) <= offset and span[2] in (str(size), "*"):
            return int(span[1])
    elif response.headers.get("Content-Length") in (str(size), None):
        return 0
    raise Refused(_("it sent a file of the wrong size"))
