"""`speech`. The words are reported, and take about as long as they would to say."""

from ..core.context import PartContext
from .calls import Part, function, to_int, to_text
from .pins import EdgeConnector

_LONGEST = 80  # In bytes.
_LETTER_US = 70_000
_VOICE = {"pitch", "speed", "mouth", "throat"}
_V2_VOICE = _VOICE | {"mode", "volume"}


class Speech(Part):
    def __init__(self, context: PartContext, connector: EdgeConnector) -> None:
        super().__init__(context)
        self._connector = connector

    @function
    def translate(self, words: str, /) -> str:
        self._context.unmodelled("how speech.translate spells sounds")
        return _short(words).upper()

    @function
    def say(self, /, *words: object, **voice: object) -> None:
        self._speak(_short(_only(words)), voice)

    @function
    def pronounce(self, /, *phonemes: object, **voice: object) -> None:
        self._speak(to_text(_only(phonemes)).decode("utf-8", "replace"), voice)

    sing = pronounce

    def _speak(self, text: str, voice: dict[str, object]) -> None:
        voice.pop("debug", None)
        pin = ... if self._v1 else voice.pop("pin", ...)
        if not voice.keys() <= (_VOICE if self._v1 else _V2_VOICE):
            raise TypeError("extra keyword arguments given")
        for setting in voice.values():
            to_int(setting)
        self._connector.carry_audio(pin)
        self._context.recorder.record_speech(self._clock.now // 1000, text)
        self._clock.idle_until(self._clock.now + _LETTER_US * len(text))


def _only(arguments: tuple[object, ...]) -> object:
    if not arguments:
        raise TypeError("function missing 1 required positional arguments")
    if len(arguments) > 1:
        raise TypeError("extra positional arguments given")
    return arguments[0]


def _short(words: object) -> str:
    text = to_text(words)
    if len(text) > _LONGEST:
        raise ValueError("text too long")
    return text.decode("utf-8", "replace")
