"""The methods of each kind of value, written as in api.py. `item` is the kind in a list."""

# Each method that a program can do without leaves a V1 about 100 more bytes.
_SET_X = "DRAW(self.go_to(value, self.y) if REPEATABLE(self, value) else self.set_x(value))"
_SET_Y = "DRAW(self.go_to(self.x, value) if REPEATABLE(self, value) else self.set_y(value))"
_SET_BRIGHTNESS = (
    "SET(self.brightness, value) if ASSIGNABLE(value, 255) else DRAW(self.set_brightness(value))"
)
_SET_BLINK = "SET(self.blink, value) if ASSIGNABLE(value, 10000) else self.set_blink(value)"

_SPRITE = {
    "get(property) -> number": (
        "(self.x, self.y, self.direction, self.brightness, self.blink)[property] "
        "if KNOWN(property) else self.get_property(property)"
    ),
    "set(property, value)": (
        f"({_SET_X}, {_SET_Y}, self.set_direction(value), {_SET_BRIGHTNESS}, {_SET_BLINK})"
        "[property] if KNOWN(property) else DRAW(self.set_property(property, value))"
    ),
    "change(property, value)": (
        "(DRAW(self.shift(value)), DRAW(self.shift(0, value)), self.turn_right(value), "
        "DRAW(self.change_brightness_by(value)), self.change_blink_by(value))[property] "
        "if KNOWN(property) else DRAW(self.change_property(property, value))"
    ),
    **{f"{name}() -> number": f"self.{name}" for name in "x y direction brightness blink".split()},
    "move(leds)": "DRAW(self.move(leds) if TURNING() else self.shift(leds))",
    "go_to(x, y)": "DRAW(self.go_to(x, y))",
    "set_x(value)": _SET_X,
    "set_y(value)": _SET_Y,
    "change_x_by(x)": "DRAW(self.shift(x))",
    "change_y_by(y)": "DRAW(self.shift(0, y))",
    "turn(direction, degrees)": "self.turn_right(-degrees if direction else degrees)",
    "turn_right(degrees)": "self.turn_right(degrees)",
    "turn_left(degrees)": "self.turn_right(-degrees)",
    "set_direction(degrees)": "self.set_direction(degrees)",
    "change_direction_by(angle)": "self.turn_right(angle)",
    "if_on_edge_bounce()": "self.if_on_edge_bounce()",
    "on()": "DRAW(self.set_brightness(255))",
    "off()": "DRAW(self.set_brightness(0))",
    "set_brightness(value)": _SET_BRIGHTNESS,
    "change_brightness_by(value)": "DRAW(self.change_brightness_by(value))",
    "set_blink(value)": _SET_BLINK,
    "change_blink_by(ms)": "self.change_blink_by(ms)",
    "is_touching(other) -> bool": "self.is_touching(other)",
    "is_touching_edge() -> bool": "self.is_touching_edge()",
    "is_deleted() -> bool": "self not in sprites",
    "delete()": "DRAW(self.delete())",
}

_SEQUENCE = {
    "index(value, start=0) -> number": "index_of(self, value, start)",
    "index_of(value, start=0) -> number": "index_of(self, value, start)",
    "count(value) -> number": "self.count(value)",
    "concat(other) -> same": "self + other",
    "slice(start=0, end=None) -> same": "self[start:end]",
    "join(other=',') -> text": "join(self, other)",
}
_EACH = "AWAIT(results(self, body, ARITY(body)))"
_MATCHES = "AWAIT(matches(self, body, ARITY(body)))"

_LIST = _SEQUENCE | {
    "append(value)": "self.append(value)",
    "push(value)": "self.append(value)",
    "extend(other)": "self.extend(other)",
    "insert(index, value)": "insert_at(self, index, value, MISSING(self))",
    "insert_at(index, value)": "insert_at(self, index, value, MISSING(self))",
    "unshift(value) -> number": "unshift(self, value)",
    "_unshift_statement(value)": "self.insert(0, value)",
    "get(index) -> item": "item(self, index, MISSING(self))",
    "set(index, value)": "put(self, index, value, MISSING(self))",
    "pop(index=None) -> item": (
        "pop(self, MISSING(self)) if index == None else remove_at(self, index, MISSING(self))"
    ),
    "_pop_statement()": "pop(self)",
    "shift() -> item": "remove_at(self, 0, MISSING(self))",
    "_shift_statement()": "remove_at(self, 0)",
    "remove_at(index) -> item": "remove_at(self, index, MISSING(self))",
    "_remove_at_statement(index)": "remove_at(self, index)",
    "remove(value) -> bool": "remove_element(self, value)",
    "remove_element(value) -> bool": "remove_element(self, value)",
    "splice(start, delete_count)": "splice(self, start, delete_count)",
    "clear()": "self.clear()",
    "copy() -> same": "self[:]",
    "reverse()": "self.reverse()",
    "fill(value) -> same": "fill(self, value)",
    "_pick_random() -> item": "pick_random(self)",
    "sort(body=None) -> same": "AWAIT(sort(self, body))",
    "for_each(body)": _EACH,
    "map(body) -> list": _EACH,
    "filter(body) -> same": _MATCHES,
    "find(body) -> item": f"item({_MATCHES}, 0, MISSING(self))",
    "some(body) -> bool": f"any({_EACH})",
    "every(body) -> bool": f"all({_EACH})",
}

_TEXT = _SEQUENCE | {
    "char_at(index) -> text": "item(self, index, '')",
    "char_code_at(index) -> number": "char_code(self, index)",
    "substr(start, length=1000000) -> text": "substr(self, start, length)",
    "compare(that) -> number": "compare(self, that)",
    "includes(value) -> bool": "value in self",
    "is_empty() -> bool": "not self",
    "find(value) -> number": "self.find(value)",
    "split(separator=None) -> list:text": "split(self, separator)",
    "replace(old, new) -> text": "self.replace(old, new, 1)",
    "replace_all(old, new) -> text": "self.replace(old, new)",
    "trim() -> text": "self.strip()",
    "to_upper_case() -> text": "self.upper()",
    "to_lower_case() -> text": "self.lower()",
    **{f"{name}() -> text": f"self.{name}()" for name in "upper lower strip lstrip rstrip".split()},
    **{f"{name}() -> bool": f"self.{name}()" for name in "isdigit isalpha isspace".split()},
    **{f"{name}(value) -> bool": f"self.{name}(value)" for name in ("startswith", "endswith")},
}

_IMAGE = {
    "show_image(x_offset, interval=400)": "AWAIT(self.show_image(x_offset, interval))",
    "plot_image(x_offset=0)": "AWAIT(self.show_image(x_offset, 0))",
    "show_frame(frame, interval=400)": "AWAIT(self.show_image(frame * 5, interval))",
    "scroll_image(frame_offset, interval)": "AWAIT(self.scroll_image(frame_offset, interval))",
    "pixel(x, y) -> bool": "self.pixel(x, y)",
    "set_pixel(x, y, value)": "self.set_pixel(x, y, value)",
    "width() -> number": "self.columns",
    "height() -> number": "5",
    "clear()": "self.wipe()",
}

_SERVO = {
    "set_angle(degrees)": "self.turn_to(degrees)",
    "run(speed)": "self.spin(speed)",
    "set_pulse(micros)": "servo_pulse(self.pin, clamp(micros, 500, 2500))",
    "stop()": "self.let_go()",
    "set_range(min_angle, max_angle)": "self.limit(min_angle, max_angle)",
    "set_stop_on_neutral(enabled)": "self.rest_at_neutral(enabled)",
}

_DICTIONARY = {
    "get(key, default=None)": "self.get(key, default)",
    "pop(key, default=None)": "self.pop(key, default)",
    "keys() -> list": "list(self)",
    "values() -> list": "list(self.values())",
    "update(other)": "self.update(other)",
    "clear()": "self.clear()",
}

# When the kind of a value is not known, the first of these with the method's name is taken.
METHODS = {
    "list": _LIST,
    "sprite": _SPRITE,
    "text": _TEXT,
    "image": _IMAGE,
    "servo": _SERVO,
    "dictionary": _DICTIONARY,
    "sound": {"play()": "START(SOUND(self))", "play_until_done()": "AWAIT(SOUND(self))"},
    "number": {"to_string() -> text": "TEXT(self)"},
    "bool": {"to_string() -> text": "TEXT(self)"},
}
