"""Which of a board's hardware a program's code uses."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bitarcade.source.names import children, imported_modules

_FIELD = ("field_x", "field_y", "field_z")
# The sensors that each call reads: by "part.method", or by the method if only one part has it.
_SENSOR_READS = {
    "read_light_level": ("light",),
    "temperature": ("temperature",),
    "compass.heading": ("heading",),
    "compass.get_field_strength": _FIELD,
    **{f"compass.get_{axis}": (f"field_{axis}",) for axis in "xyz"},
    "accelerometer.get_x": ("roll",),
    "accelerometer.get_y": ("pitch",),
    **dict.fromkeys(("accelerometer.get_z", "get_values"), ("roll", "pitch")),
    "get_strength": ("z",),
    **dict.fromkeys(("sound_level", "current_event", "was_event", "is_event"), ("sound",)),
    "microphone.get_events": ("sound",),
}
_BUTTONS = {"A": {"button_a", "pin5"}, "B": {"button_b", "pin11"}}
_PINS = {f"pin{number}" for number in (*range(17), 19, 20)}
_PARTS = {"accelerometer", "compass", "microphone", *_PINS}
_FEELS_A_PIN = {"is_touched", "was_touched", "get_touches", "read_digital", "read_analog"}
_RECEIVES = {"receive", "receive_bytes", "receive_bytes_into", "receive_full"}


class Uses:
    """What the code names. It may never run, so this can say too much, but seldom too little."""

    def __init__(self, program: Iterable[ast.Module], library: Iterable[ast.Module]) -> None:
        """All of `program` counts, but of `library` only the parts that it leads to."""
        by_file = _reachable(program, library)
        nodes = [node for some in by_file for node in some]
        imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
        self.modules = {name for node in imports for name in imported_modules(node)}
        self.names = names = {_name(node) for node in nodes} - {""}
        """Every variable and attribute, for what has no field of its own, such as `i2c`."""
        texts = (node.value for node in nodes if isinstance(node, ast.Constant))
        self.strings = {text for text in texts if isinstance(text, str)}
        self.buttons = {key for key, wired in _BUTTONS.items() if wired & names}
        named = {pin for pin in ("0", "1", "2", "logo") if {f"pin{pin}", f"pin_{pin}"} & names}
        self.touch = named if _FEELS_A_PIN & names else set()
        """The pins, '0' to '2' and 'logo', on which it may feel a finger."""
        self.motion = "accelerometer" in names
        calls = {call for some in by_file for call in _hardware_calls(some)}
        self.analog_pins = {pin for pin in _PINS if f"{pin}.read_analog" in calls}
        timed = (call.partition(".") for call in calls)
        self.period_pins = {pin for pin, _, call in timed if call.startswith("set_analog_period")}
        """The pins whose PWM period it sets."""
        self.sensors = {sensor for call in calls for sensor in _SENSOR_READS.get(call, ())}
        """The sensors that it reads, by their names in board/sensors.py. Pins are among them."""
        self.sensors |= self.analog_pins | {pin for pin in _PINS if f"{pin}.read_digital" in calls}
        self.radio = "radio" in self.modules
        self.radio_receive = self.radio and bool(_RECEIVES & names)
        self.serial_input = bool({"input", "uart"} & names)
        self.dynamic = bool({"eval", "exec", "getattr"} & names)
        """Whether it may reach hardware by a name that it works out as it runs."""

    @classmethod
    def anything(cls) -> "Uses":
        """For a program that cannot be read: every input that a lesson is likely to use."""
        uses = cls((), ())
        uses.buttons, uses.touch = set(_BUTTONS), {"0", "1", "2", "logo"}
        uses.analog_pins = {"pin0", "pin1", "pin2"}
        uses.sensors = {"light", "temperature", "sound", "heading", "roll", "pitch"}
        uses.sensors |= uses.analog_pins
        uses.motion = uses.radio = uses.radio_receive = uses.serial_input = True
        return uses


def _reachable(program: Iterable[ast.Module], library: Iterable[ast.Module]) -> list[list[ast.AST]]:
    """Each tree's nodes, without the library's functions and classes that nothing names."""
    found = {tree: list(ast.walk(tree)) for tree in program}
    named = {_name(node) for nodes in found.values() for node in nodes}
    unnamed: dict[str, list[tuple[ast.Module, ast.AST]]] = defaultdict(list)
    pending: list[tuple[ast.Module, ast.AST]] = [(tree, tree) for tree in library]
    while pending:
        tree, node = pending.pop()
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) if name not in named:
                if not name.startswith("__"):  # Python calls these without naming them.
                    unnamed[name].append((tree, node))
                    continue
        found.setdefault(tree, []).append(node)
        named.add(_name(node))
        pending += [(tree, child) for child in children(node)] + unnamed.pop(_name(node), [])
    return list(found.values())


def _hardware_calls(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """Each thing that may be called, as 'method', and as 'part.method' if it has a part."""
    owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    # A part that is renamed, put in a variable or passed on may be the `it` of any `it.get_x()`.
    passed_on = {_name(node) for node in nodes if node not in owners} & _PARTS
    aliases = _aliases(nodes)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            owner = _name(node.value)
            if isinstance(node.value, ast.Name):
                owner = aliases.get(owner, owner)
            yield from (f"{p}.{node.attr}" for p in ([owner] if owner in _PARTS else passed_on))
            if node.attr != "temperature" or owner == "microbit":  # Not `self.temperature`.
                yield node.attr
        elif isinstance(node, ast.Call):
            yield _name(node.func)
        elif isinstance(node, ast.alias):
            yield _name(node)


def _aliases(nodes: Sequence[ast.AST]) -> dict[str, str]:
    """The part in each variable that is set only once, as by `servo = pin1`."""
    bound: Counter[str] = Counter()
    parts = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if _name(value) in _PARTS:
                parts[name] = _name(value)
            case ast.Name(name, ast.Store()) | ast.arg(name):
                bound[name] += 1
            case ast.alias(name, asname):
                bound[asname or name] += 1
    return {name: part for name, part in parts.items() if bound[name] == 1}


def _name(node: ast.AST) -> str:
    """The last word of `pin1` or `microbit.pin1`, or the first of `pin1 as dial`."""
    if isinstance(node, ast.alias):
        return node.name if node.asname else ""
    return getattr(node, "attr", None) or getattr(node, "id", "")
