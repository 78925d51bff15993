"""What counts as a web address."""

import re
from urllib.parse import quote

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools.wording import one_line

LONGEST = 8000
# No user name before the host: "bank.com@evil.com" is the wrong site.
ADDRESS = (
    r"(?i)(?:(?P<scheme>https?)://)?"
    r"(?P<host>\w[\w-]*(?:\.[\w-]+)*\.?|\[[0-9a-f:.]+\])(?P<port>:[0-9]{1,5})?(?P<rest>[/?#].*)?"
)
# No top-level domain has these names, so "報告.pdf" is a file.
FILE_NAME = r"(?i).*\.(pdf|txt|docx?|xlsx?|pptx?|od[tsp]|csv|png|jpe?g|gif|mp[34]|html?|deb|exe)"


def web_address(text: str) -> str:
    """The http or https address that `text` stands for. A missing scheme is https."""
    text = text.strip()
    if len(text) > LONGEST:
        raise Failure(_("An address can have {count} characters at most.").format(count=LONGEST))
    parts = re.fullmatch(ADDRESS, text) if text.isprintable() else None
    if parts is None or not (parts["scheme"] or _is_site(parts["host"])):
        message = _("“{text}” isn't a web address. I only open http and https ones.")
        raise Failure(message.format(text=one_line(text)))
    rest = re.sub(r'[ "<>\\`]', lambda unsafe: quote(unsafe[0]), parts["rest"] or "")
    return f"{(parts['scheme'] or 'https').lower()}://{parts['host']}{parts['port'] or ''}{rest}"


def _is_site(host: str) -> bool:
    return host == "localhost" or ("." in host.rstrip(".") and not re.fullmatch(FILE_NAME, host))
