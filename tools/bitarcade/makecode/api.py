"""Each MakeCode call that we support, and the MicroPython that it becomes.

A key is a signature, with the kind of value that comes back. A value is a template, in which a
name is a parameter, something from lib/ or the firmware, or one of these:

    SLEEP(ms)   pause                 AWAIT(generator)   call something that may pause
    DRAW(call)  change a sprite, which waits for the screen if something is being shown

and the build-time functions of templates.py. A choice that hangs on constants is made at build
time, so the branches that are not taken cost the board nothing.
"""

_SHOW = {
    "basic.forever(body)": "START(forever(body))",
    "basic.pause(ms)": "SLEEP(ms)",
    "basic.clear_screen()": "canvas.fill(0)",
    "basic.show_number(value, interval=150)": "AWAIT(show(NUMBER_TEXT(value), interval))",
    "basic.show_string(text, interval=150)": "AWAIT(show(TEXT(text), interval))",
    "basic.show_leds(leds, interval=400)": "AWAIT(show(SCREEN(leds), interval))",
    "basic.show_icon(icon, interval=600)": "AWAIT(show(ICON(icon), interval))",
    "basic.show_arrow(direction, interval=600)": "AWAIT(show(ARROW(direction), interval))",
    "basic.show_animation(leds, interval=400)": (
        "AWAIT(Picture(BITS_AND_COLUMNS(leds)).scroll_image(5, interval))"
    ),
    "basic.plot_leds(leds)": "AWAIT(show(SCREEN(leds), 0))",
    "images.create_image(leds) -> image": "Picture(BITS_AND_COLUMNS(leds))",
    "images.create_big_image(leds) -> image": "Picture(BITS_AND_COLUMNS(leds))",
    "images.icon_image(icon) -> image": "Picture(ICON(icon))",
    "images.arrow_image(arrow) -> image": "Picture(ARROW(arrow))",
    "images.arrow_number(arrow) -> number": "arrow",
    "led.plot(x, y)": "LED(plot(x, y))",
    "led.unplot(x, y)": "LED(plot(x, y, 0))",
    "led.toggle(x, y)": "LED(toggle(x, y))",
    "led.point(x, y) -> bool": "LED(point(x, y))",
    "led.plot_brightness(x, y, brightness)": "LED(plot_brightness(x, y, brightness))",
    "led.point_brightness(x, y) -> number": "LED(point_brightness(x, y))",
    "led.plot_bar_graph(value, high, value_to_console=True)": "LED(plot_bar_graph(value, high))",
    "led.plot_all()": "LED(canvas.fill(9))",
    "led.toggle_all()": "LED(toggle_all())",
    "led.brightness() -> number": "state[BRIGHTNESS]",
    "led.set_brightness(value)": "set_brightness(value)",
    "led.fade_in(ms=700)": "AWAIT(fade(255, ms))",
    "led.fade_out(ms=700)": "AWAIT(fade(0, ms))",
    "led.stop_animation()": "stop_animation()",
    "led.enable(on)": "display.on() if on else display.off()",
    "led.set_display_mode(mode)": "None",
}

_INPUT = {
    "input.on_button_pressed(button, body)": "SET(clicks[button], [body, 0])",
    "input.button_is_pressed(button) -> bool": (
        "button_a.is_pressed() if button == 1 else button_b.is_pressed() if button == 2 "
        "else button_a.is_pressed() and button_b.is_pressed()"
    ),
    "input.on_gesture(gesture, body)": (
        "on_jolt(gesture, body) if JOLTS() else SET(gestures[gesture], [body, 0])"
    ),
    "input.on_shake(body)": "SET(gestures['shake'], [body, 0])",
    "input.on_logo_up(body)": "SET(gestures['up'], [body, 0])",
    "input.on_logo_down(body)": "SET(gestures['down'], [body, 0])",
    "input.on_screen_up(body)": "SET(gestures['face up'], [body, 0])",
    "input.on_screen_down(body)": "SET(gestures['face down'], [body, 0])",
    "input.is_gesture(gesture) -> bool": "accelerometer.is_gesture(gesture)",
    "input.on_pin_pressed(name, body)": "SET(touches[id(name), CLICKED], [body, 0, name, 0])",
    "input.on_pin_released(name, body)": "SET(touches[id(name), RELEASED], [body, 0, name, 0])",
    "input.pin_is_pressed(name) -> bool": "name.is_touched()",
    "input.on_logo_event(action, body)": "SET(touches[0, action], [body, 0, microbit.pin_logo, 0])",
    "input.logo_is_pressed() -> bool": "microbit.pin_logo.is_touched()",
    "input.acceleration(dimension) -> number": (
        "(accelerometer.get_x(), accelerometer.get_y(), accelerometer.get_z(), acceleration(3))"
        "[dimension] if KNOWN(dimension) else acceleration(dimension)"
    ),
    "input.rotation(kind) -> number": "rotation(kind)",
    "input.set_accelerometer_range(range)": (
        "set_range_g(range) if JOLTS() else accelerometer.set_range(range)"
    ),
    "input.running_time() -> number": "running_time()",
    "input.running_time_micros() -> number": "running_time() * 1000",
    "input.light_level() -> number": "display.read_light_level()",
    "input.temperature() -> number": "temperature()",
    "input.compass_heading() -> number": "compass.heading()",
    "input.magnetic_force(dimension) -> fraction": (
        "(compass.get_x(), compass.get_y(), compass.get_z(), compass.get_field_strength())"
        "[dimension] / 1000"
    ),
    "input.calibrate_compass()": "compass.calibrate()",
    "input.sound_level() -> number": "noise_level(microbit.microphone)",
    # Naming the microphone makes this the line that fails on a V1.
    "input.on_sound(event, body)": "microbit.microphone and on_noise(event, body)",
    "input.set_sound_threshold(event, threshold)": (
        "microbit.microphone and set_noise_threshold(event, threshold)"
    ),
    "pins.digital_read_pin(name) -> number": "name.read_digital()",
    "pins.digital_write_pin(name, value)": "name.write_digital(1 if value else 0)",
    "pins.analog_read_pin(name) -> number": "name.read_analog()",
    "pins.analog_write_pin(name, value)": "name.write_analog(clamp(int(value), 0, 1023))",
    "pins.analog_set_period(name, micros)": (
        "name.set_analog_period_microseconds(clamp(int(micros), 256, 1000000))"
    ),
    "pins.servo_write_pin(name, value)": "servo_angle(name, value)",
    "pins.servo_set_pulse(name, micros)": "servo_pulse(name, micros)",
    "pins.servo_set_continuous(name, value)": "None",  # Only MakeCode's simulator heeds it.
    "pins.set_pull(name, pull)": (
        "(name.read_digital(), name.set_pull((name.PULL_DOWN, name.PULL_UP, name.NO_PULL)[pull]))"
    ),
    "pins.map(value, from_low, from_high, to_low, to_high) -> fraction": (
        "rescale(value, from_low, from_high, to_low, to_high)"
    ),
}

_IS_INT32 = "WITHIN(value, -0x80000000, 0x7FFFFFFF)"
_RADIO = {
    "radio.set_group(id)": "radio.config(group=id if WITHIN(id, 0, 255) else int(id) & 255)",
    "radio.set_transmit_power(power)": (
        "radio.config(power=power) if WITHIN(power, 0, 7) else tune_radio('power', power, 7)"
    ),
    "radio.set_frequency_band(band)": (
        "radio.config(channel=band) if WITHIN(band, 0, 83) else tune_radio('channel', band, 83)"
    ),
    "radio.set_transmit_serial_number(transmit)": (
        "SET(aerial[SERIAL], serial_number() if transmit else 0)"
    ),
    "radio.on()": "switch_radio(True)",
    "radio.off()": "switch_radio(False)",
    "radio.send_number(value)": f"send_whole(value) if {_IS_INT32} else send_number(value)",
    "radio.send_value(name, value)": (
        f"send_whole(value, counted(TEXT(name), MOST_NAME)) if {_IS_INT32} "
        "else send_number(value, counted(TEXT(name), MOST_NAME))"
    ),
    "radio.send_string(text)": "send_packet(STRING, counted(TEXT(text), MOST_TEXT))",
    "radio.on_received_number(body)": "listen(NUMBER, GIVEN(body, 1))",
    "radio.on_received_value(body)": "listen(NAMED_NUMBER, GIVEN(body, 2))",
    "radio.on_received_string(body)": "listen(STRING, GIVEN(body, 1))",
    "radio.received_packet(type) -> number": "last_packet[type]",
    "radio.received_time() -> number": "last_packet[0]",
    "radio.received_serial() -> number": "last_packet[1]",
    "radio.received_signal_strength() -> number": "last_packet[2]",
    "control.device_serial_number() -> number": "serial_number()",
}

_GAME = {
    "game.create_sprite(x, y) -> sprite": "LedSprite(x, y)",
    "game.LedSprite(x, y) -> sprite": "LedSprite(x, y)",
    "game.invalid_sprite() -> sprite": "None",
    "game.score() -> number": "state[SCORE]",
    "game.set_score(value)": "SET(state[SCORE], value if KNOWN(value) else max(0, value))",
    "game.add_score(points)": "add_score(points)",
    "game.show_score()": "AWAIT(show_score())",
    "game.life() -> number": "state[LIVES]",
    "game.set_life(value)": "AWAIT(set_life(value))",
    "game.add_life(lives)": "AWAIT(set_life(state[LIVES] + lives))",
    "game.remove_life(life)": "AWAIT(remove_life(life))",
    "game.level() -> number": "state[LEVEL]",
    "game.level_up()": "AWAIT(level_up())",
    "game.start_countdown(ms)": "AWAIT(start_countdown(ms))",
    "game.start_stopwatch()": "start_stopwatch()",
    "game.current_time() -> number": "current_time()",
    "game.pause()": "pause_game()",
    "game.resume()": "resume_game()",
    "game.is_paused() -> bool": "state[HIDDEN] & PAUSED > 0",
    "game.is_running() -> bool": "not state[HIDDEN] & (PAUSED | OVER) and painter in tasks",
    "game.game_over()": "AWAIT(game_over())",
    "game.is_game_over() -> bool": "state[HIDDEN] & OVER > 0",
}

_PLAY = "(AWAIT(SOUND(sound)), START(SOUND(sound)), START(play(sound, True)))[mode] if KNOWN(mode) "
_PLAY += "else START(play(sound, mode == 2)) if mode else AWAIT(play(sound))"
_START_MELODY = "START(play((melody, read_notes, notes), True if options == 2 else options == 8))"
_SWEEP = "(wave, first, last, first_volume, last_volume, duration, effect, interpolation) -> sound"

_MUSIC = {
    "music.play_tone(frequency, ms)": "AWAIT(tone(frequency, ms))",
    "music.ring_tone(frequency)": "AWAIT(tone(frequency, 0))",
    "music.rest(ms)": "AWAIT(tone(0, ms))",
    "music.note_frequency(name) -> number": "name",
    "music.beat(fraction=1) -> number": "BEAT(fraction)",
    "music.tempo() -> number": "audio[TEMPO]",
    "music.set_tempo(bpm)": "set_tempo(bpm)",
    "music.change_tempo_by(bpm)": "set_tempo(audio[TEMPO] + bpm)",
    "music.volume() -> number": "audio[VOLUME]",
    "music.set_volume(volume)": "set_volume(volume)",
    "music.set_built_in_speaker_enabled(enabled)": (
        "microbit.speaker.on() if enabled else microbit.speaker.off()"
    ),
    "music.play(sound, mode)": _PLAY,
    "music._play_default_background(sound, mode)": _PLAY,
    "music.play_sound_effect(sound, mode)": _PLAY,
    "music.tone_playable(note, duration) -> sound": "(tone, note, duration)",
    "music.string_playable(notes, bpm) -> sound": "(melody, TUNE(notes), bpm)",
    "music.built_in_playable_melody(notes) -> sound": "(melody, read_notes, notes)",
    "music.builtin_playable_sound_effect(sound) -> sound": "sound",
    "music.builtin_sound_effect(sound) -> sound": "sound",
    f"music.create_sound_expression{_SWEEP}": "(sweep, first, last, duration)",
    f"music.create_sound_effect{_SWEEP}": "(sweep, first, last, duration)",
    "music.play_melody(notes, tempo)": "AWAIT(melody(TUNE(notes), tempo))",
    "music.built_in_melody(notes)": "notes",
    "music.start_melody(notes, options=1)": _START_MELODY,
    "music.begin_melody(notes, options=1)": _START_MELODY,
    "music.stop_melody(options)": "stop_sounds()",
    "music.stop_all_sounds()": "stop_sounds()",
}

_RANDOM = "randint(low, high) if WITHIN(low, low, high) else between(low, high)"

_MATH = {
    "randint(low, high) -> number": _RANDOM,
    "Math.random_range(low, high) -> number": _RANDOM,
    "Math.random_boolean() -> bool": "randint(0, 1) == 1",
    "Math.random() -> fraction": "random()",
    "Math.abs(x) -> number": "abs(x)",
    "Math.min(a, b) -> number": "min(a, b)",
    "Math.max(a, b) -> number": "max(a, b)",
    "Math.sign(x) -> number": "sign(x)",
    "Math.trunc(x) -> number": "whole(int, x)",
    "Math.floor(x) -> number": "whole(floor, x)",
    "Math.ceil(x) -> number": "whole(ceil, x)",
    "Math.round(x) -> number": "nearest(x)",
    "Math.round_with_precision(x, digits) -> fraction": "nearest(x, digits)",
    "round(x, digits=0) -> number": "nearest(x, digits)",
    "Math.idiv(x, y) -> number": "quotient(x, y)",
    "Math.imul(x, y) -> number": "int(x) * int(y)",
    "Math.pow(x, y) -> fraction": "power(x, y)",
    "Math.atan2(y, x) -> fraction": "atan2(y, x)",
    **{
        f"Math.{name}(x) -> fraction": f"real({name}, x)"
        for name in "sqrt sin cos tan asin acos atan log exp".split()
    },
    "Math.constrain(value, low, high) -> number": "clamp(value, low, high)",
    "Math.clamp(low, high, value) -> number": "clamp(value, low, high)",
    "Math.map(value, from_low, from_high, to_low, to_high) -> fraction": (
        "rescale(value, from_low, from_high, to_low, to_high)"
    ),
}

_OTHER = {
    "pause(ms)": "SLEEP(ms)",
    "forever(body)": "START(forever(body))",
    "pause_until(condition, time_out=0)": "AWAIT(pause_until(condition, time_out))",
    "loops.every_interval(interval, body)": "START(every(interval, body))",
    "control.in_background(body)": "START(once(body))",
    "control.run_in_background(body)": "START(once(body))",
    "control.run_in_parallel(body)": "START(once(body))",
    "control.wait_micros(micros)": "sleep(micros // 1000)",
    "control.millis() -> number": "running_time()",
    "control.reset()": "AWAIT(restart())",
    "str(value) -> text": "TEXT(value)",
    "convert_to_text(value) -> text": "TEXT(value)",
    "parse_float(text) -> fraction": "parse_float(text)",
    "parse_int(text) -> number": "whole(int, parse_float(text))",
    "String.from_char_code(code) -> text": "chr(int(code))",
    "console.log(value)": "print(TEXT(value))",
    "console.log_value(name, value)": "print(LABEL(name, ': ') + TEXT(value))",
    "serial.write_line(text)": "print(TEXT(text))",
    "serial.write_string(text)": "print(TEXT(text), end='')",
    "serial.write_number(value)": "print(TEXT(value), end='')",
    "serial.write_numbers(values)": "print(TEXT(values))",
    "serial.write_value(name, value)": "print(LABEL(name, ':') + TEXT(value))",
}

FUNCTIONS = _SHOW | _INPUT | _RADIO | _GAME | _MUSIC | _MATH | _OTHER
