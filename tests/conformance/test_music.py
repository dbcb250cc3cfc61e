from tests.conformance.harness import same_answers, same_run


def test_arguments_and_errors(model):
    same_answers(
        model,
        """
        !import music
        music.get_tempo()
        music.set_tempo(bpm=900), music.set_tempo(ticks=8), music.get_tempo()
        music.set_tempo(90)
        music.set_tempo(bpm=1.5)
        music.play()
        music.play(5)
        music.play([5])
        music.play([])
        music.play("c", pin=3)
        music.play("c", pin3)
        music.play("c", None), pin0.get_mode()
        music.play("c", pin1), pin1.get_mode(), pin1.read_digital()
        music.play(["c:99"], wait=False), pin0.get_mode()
        pin0.read_digital()
        pin0.set_pull(pin0.PULL_UP)
        music.stop(), pin0.get_mode(), pin0.read_digital()
        music.pitch(440.0, 1)
        music.pitch(5000, 1)
        music.pitch(440, 1), pin0.get_mode()
        music.pitch(440), pin0.get_mode(), music.stop()
        music.stop(pin=pin0)
        music.reset(), music.get_tempo()
        """,
    )


def test_notes_and_tunes(model):
    stubs = same_run(
        model,
        """
        import music
        music.play(music.BA_DING)
        music.set_tempo(ticks=4, bpm=300)
        music.play(["c4:2", "d", "r:1", "F#5", "bb3:3", "cb5:1", "a:10", "e3:3", "G6:1"])
        music.play("a")
        """,
        2200,
    )
    assert (
        len(stubs.notes) == {"v1": 11, "v2": 10}[model]
    )  # C flat has no pitch: V1 repeats the last.
    assert stubs.finished


def test_pitches_and_background_music(model):
    stubs = same_run(
        model,
        """
        import music
        music.pitch(440, 100)
        music.pitch(880)
        sleep(90)
        music.pitch(220, 200, wait=False)
        sleep(300)
        music.play(["c:1", "g"], wait=False, loop=True)
        sleep(620)
        music.stop()
        sleep(60)
        music.pitch(1000, 60)
        """,
        1400,
    )
    assert len(stubs.notes) == 9


def test_the_speaker_and_the_volume():
    stubs = same_run(
        "v2",
        """
        import music
        music.pitch(400, 80, None)
        until(150)
        speaker.off()
        music.pitch(500, 80, None)
        music.pitch(600, 80)
        until(450)
        set_volume(0)
        music.pitch(700, 80)
        """,
        650,
    )
    assert [note.hz for note in stubs.notes] == [400, 600]
