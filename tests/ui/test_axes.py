import rocketlab as rl
from rocketlab.ui import Axis, Chart, Lab


def lab_of(*views):
    return Lab(lambda speed=50: rl.fly(rl.Rock(speed=speed, pitch_deg=45)), views=views)


def test_an_axis_gives_its_usual_range_label_and_scale():
    chart = Chart(Axis("time_s", (0, 60), "Clock"), Axis("speed_m_s", log=True))
    assert lab_of(chart).error is None
    assert (chart.x.low, chart.x.high, chart.x.caption) == (0, 60, "Clock (s)")
    assert (chart.y.low, chart.y.high, chart.title) == (10, 100, "Speed")


def test_charts_that_share_an_axis_are_framed_apart():
    y = Axis("altitude_m", (0, 1))
    first, second = Chart("time_s", y), Chart("time_s", [y, "range_m"])
    assert lab_of(first, second).error is None
    assert first.y.high < 100 < second.y.high
