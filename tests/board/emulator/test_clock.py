from bitarcade.board.emulator.clock import COUNTED, LIMIT, US


def test_alarms_ring_in_time_order_and_ties_in_the_order_set(rig):
    rung = []
    for name, us in [("late", 9), ("first", 5), ("second", 5)]:
        rig.clock.after(us * US, lambda name=name: rung.append(name))
    rig.wait(8)
    assert rung == ["first", "second"]
    rig.wait(1)
    assert rung == ["first", "second", "late"]


def test_setting_an_alarm_again_moves_it_and_cancelling_stops_it(rig):
    rung = []

    def alarm():
        rung.append(rig.clock.time // US)

    rig.clock.after(5 * US, alarm)
    rig.clock.after(7 * US, alarm)
    rig.wait(10)
    rig.clock.after(US, alarm)
    rig.clock.cancel(alarm)
    rig.wait(10)
    assert rung == [7]


def test_an_alarm_set_during_a_burst_cuts_the_burst_short(rig):
    rig.meter[COUNTED], rig.meter[LIMIT] = 10, 1000
    assert rig.clock.now() == 20
    rig.clock.after(41, print)
    assert rig.meter[LIMIT] == 31
