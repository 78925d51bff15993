"""sherpa-onnx, through its C interface: the recogniser, the speech detector and the spotter."""

import ctypes
import os
from ctypes import c_char_p, c_float, c_int32, c_void_p
from functools import cache
from typing import Any

from pomelo_assistant.audio.listening import RATE, parts
from pomelo_assistant.desktop.commands import Failed
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

OLDEST = (1, 13)  # the structures below had other fields before
# The fields of c-api.h's structures, flattened. What we leave at zero takes its default.
FEATURES = {"sample_rate": c_int32, "feature_dim": c_int32}
RECOGNISER = FEATURES | {
    "other_models": c_char_p * 9,
    "whisper_options": c_int32 * 3,
    "tdnn": c_char_p,
    "tokens": c_char_p,
    "num_threads": c_int32,
    "debug": c_int32,
    "provider_to_telespeech": c_char_p * 5,
    "model": c_char_p,
    "language": c_char_p,
    "use_itn": c_int32,
}
DETECTOR = {
    "model": c_char_p,
    "threshold": c_float,
    "min_silence_duration": c_float,
    "min_speech_duration": c_float,
    "window_size": c_int32,
    "max_speech_duration": c_float,
}
SPOTTER = FEATURES | {
    "encoder": c_char_p,
    "decoder": c_char_p,
    "joiner": c_char_p,
    "other_models": c_char_p * 3,
    "tokens": c_char_p,
    "num_threads": c_int32,
    "provider_to_tone_model": c_char_p * 9,
    "max_active_paths": c_int32,
    "num_trailing_blanks": c_int32,
    "keywords_score": c_float,
    "keywords_threshold": c_float,
    "keywords_file": c_char_p,
    "keywords_buf": c_char_p,
    "keywords_buf_size": c_int32,
}


class SenseVoice:
    def __init__(self) -> None:
        model, tokens, language = parts.sensevoice()
        config = _config(
            RECOGNISER,
            model=bytes(model),
            tokens=bytes(tokens),
            language=language.encode(),
            use_itn=True,  # digits and punctuation
            num_threads=parts.threads(),
        )
        self._recogniser = _create("OfflineRecognizer", config)

    def prepare(self) -> None:
        """It stays loaded."""

    def recognise(self, sound: bytes) -> str:
        stream = _create("OfflineStream", self._recogniser)
        _call("AcceptWaveformOffline", stream, RATE, sound, len(sound) // 4)
        _call("DecodeOfflineStream", self._recogniser, stream)
        result = _call("GetOfflineStreamResult", stream, returns=ctypes.POINTER(c_char_p))
        text: bytes = result[0]  # its first field
        _call("DestroyOfflineRecognizerResult", result)
        _call("DestroyOfflineStream", stream)
        return text.decode(errors="replace")

    def interrupt(self) -> None:
        """It can't be, and soon ends anyway."""


class Silero:
    """Tells speech from music and clatter too."""

    def __init__(self) -> None:
        model = parts.installed("silero-vad")
        config = _config(
            DETECTOR, model=bytes(model), min_speech_duration=0.06, min_silence_duration=0.01
        )
        self._detector = _create("VoiceActivityDetector", config, c_float(30))

    def is_speech(self, frame: bytes) -> bool:
        _call("VoiceActivityDetectorAcceptWaveform", self._detector, frame, len(frame) // 4)
        _call("VoiceActivityDetectorClear", self._detector)  # of the speech that it collects
        return bool(_call("VoiceActivityDetectorDetected", self._detector))

    def close(self) -> None:
        _call("DestroyVoiceActivityDetector", self._detector)


class Spotter:
    def __init__(self, keywords: str) -> None:
        tokens = parts.installed("wake-word")
        name = os.fsencode(tokens.parent) + b"/%s-epoch-13-avg-2-chunk-16-left-64%s.onnx"
        config = _config(
            SPOTTER,
            encoder=name % (b"encoder", b".int8"),
            decoder=name % (b"decoder", b""),
            joiner=name % (b"joiner", b".int8"),
            tokens=bytes(tokens),
            keywords_buf=keywords.encode(),
            keywords_buf_size=len(keywords.encode()),
        )
        self._spotter = _create("KeywordSpotter", config)
        self._stream = _create("KeywordStream", self._spotter)

    def spot(self, frame: bytes) -> str:
        """The keyword that has just been said, or nothing."""
        _call("OnlineStreamAcceptWaveform", self._stream, RATE, frame, len(frame) // 4)
        if not _call("IsKeywordStreamReady", self._spotter, self._stream):
            return ""
        _call("DecodeKeywordStream", self._spotter, self._stream)
        found = ctypes.POINTER(c_char_p)
        result = _call("GetKeywordResult", self._spotter, self._stream, returns=found)
        keyword: bytes = result[0]  # its first field
        _call("DestroyKeywordResult", result)
        if keyword:
            _call("ResetKeywordStream", self._spotter, self._stream)
        return keyword.decode()


def _config(fields: dict[str, Any], **values: object) -> Any:
    """With zeros after it, in place of the fields that follow now or in later releases."""
    padded = [*fields.items(), ("rest", ctypes.c_char * 4096)]
    return ctypes.pointer(type("Config", (ctypes.Structure,), {"_fields_": padded})(**values))


def _create(kind: str, *arguments: object) -> c_void_p:
    if not (created := _call(f"Create{kind}", *arguments, returns=c_void_p)):
        raise Failed("sherpa-onnx", _("its model is damaged; try pomelo-assistant --verify"))
    return c_void_p(created)


def _call(name: str, *arguments: object, returns: Any = c_int32) -> Any:
    function = getattr(_library(), f"SherpaOnnx{name}")
    function.restype = returns
    return function(*arguments)


@cache
def _library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(str(parts.sherpa_library()))
        library.SherpaOnnxGetVersionStr.restype = c_char_p
    except (OSError, AttributeError) as error:
        raise Failed("sherpa-onnx", str(error)) from None
    version = library.SherpaOnnxGetVersionStr().decode()
    if tuple(map(int, version.split(".")[:2])) < OLDEST:
        message = _("sherpa-onnx {version} is too old. I need {oldest} or later.")
        raise Failure(message.format(version=version, oldest=".".join(map(str, OLDEST))))
    return library
