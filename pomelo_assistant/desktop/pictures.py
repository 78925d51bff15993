"""Making a captured picture fit for the model."""

from io import BytesIO

from PIL import Image

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LONGEST_SIDE = 1280  # at most 1,600 of Qwen3-VL's tokens, and a screen's text is still legible
BLACK = 24  # of 255: as bright as the noise of a covered camera gets


def fitted(picture: Image.Image) -> bytes:
    """A JPEG, with none of the original's metadata."""
    picture = picture.convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if not any(picture.convert("L").reduce(2).histogram()[BLACK:]):
        raise Failure(_("The picture came out black, so there is nothing for me to see."))
    jpeg = BytesIO()
    picture.save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()


def fitted_file(content: bytes) -> bytes:
    try:
        return fitted(Image.open(BytesIO(content)))
    except (OSError, Image.DecompressionBombError):
        raise Failure(_("I was given no picture that I can read.")) from None
