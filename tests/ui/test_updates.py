"""What the kernel sends to the page. These fail if ipywidgets changes how it syncs a trait."""

import ipywidgets
import pytest
import pythreejs
import traitlets

from rocketlab.ui import Globe
from rocketlab.ui.page.relay import RELAY, Relay
from rocketlab.ui.page.updates import batched, update
from rocketlab.ui.page.widget import BrowserWidget


class Note(BrowserWidget):
    words = traitlets.Unicode().tag(sync=True)


@pytest.fixture
def sent(monkeypatch):
    """Each message, as (the widget's id, its content)."""
    messages = []
    monkeypatch.setattr(RELAY, "is_connected", False)
    monkeypatch.setattr(RELAY, "_holds_3d", True)
    monkeypatch.setattr(
        type(RELAY.comm), "send", lambda comm, data, **_: messages.append((comm.comm_id, data))
    )
    return messages


def relayed(sent):
    """The states in the only message, which must be the relay's."""
    ((sender, message),) = sent
    sent.clear()
    assert sender == RELAY.model_id
    return dict(message["state"]["updates"][1])


def test_a_batch_is_one_message_of_the_last_values_that_differ(sent):
    RELAY.is_connected = True
    text, slider, closed = ipywidgets.HTML(), ipywidgets.IntSlider(), ipywidgets.HTML()
    with batched():
        update(text, value="first", description="")
        update(slider, value=3)
        update(text, value="last")
        update(closed, value="gone")
        closed.close()
        assert (text.value, sent) == ("last", [])
    assert relayed(sent) == {text.model_id: {"value": "last"}, slider.model_id: {"value": 3}}
    update(text, value="last")
    assert not sent


def test_a_widget_still_syncs_after_an_update_that_was_refused(sent):
    text = ipywidgets.HTML()
    with pytest.raises(traitlets.TraitError):
        update(text, value=3)
    sent.clear()
    text.value = "plain"
    assert [message["state"] for _, message in sent] == [{"value": "plain"}]


def test_changes_go_directly_until_a_page_listens_and_are_then_sent_again(sent):
    note = Note()
    note.words = "early"
    assert [(sender, message["state"]) for sender, message in sent] == [
        (note.model_id, {"words": "early"})
    ]
    sent.clear()
    RELAY.comm.handle_msg({"content": {"data": {"method": "custom", "content": ""}}, "buffers": []})
    assert relayed(sent)[note.model_id] == {"words": "early"}
    note.words = "late"
    assert relayed(sent) == {note.model_id: {"words": "late"}}


def test_a_camera_waits_for_the_relay_so_that_the_page_cannot_answer_with_an_old_pose(sent):
    camera = pythreejs.PerspectiveCamera()
    update(camera, position=(0, 0, 5))
    update(camera, position=(0, 0, 6), aspect=2)
    assert not sent
    RELAY.comm.handle_msg({"content": {"data": {"method": "custom", "content": ""}}, "buffers": []})
    assert relayed(sent)[camera.model_id] == {"aspect": 2, "position": [0, 0, 6]}


def test_a_3d_view_still_moves_on_a_page_whose_relay_never_listens(sent):
    globe = Globe()
    update(globe.camera, position=(0, 0, 6))
    globe.viewport.has_webgl = True
    update(globe.camera, position=(0, 0, 7))
    states = [message["state"] for sender, message in sent if sender == globe.camera.model_id]
    assert [state["position"] for state in states] == [[0, 0, 6], [0, 0, 7]]


def test_the_whole_state_goes_to_the_page_that_asks_for_it_on_the_widgets_own_comm(sent):
    RELAY.is_connected = True
    note = Note(words="all")
    note.comm.handle_msg({"content": {"data": {"method": "request_state"}}})
    assert [(sender, message["state"]["words"]) for sender, message in sent] == [
        (note.model_id, "all")
    ]


def test_a_closed_relay_sends_changes_directly(sent):
    relay, text = Relay(), ipywidgets.HTML("words")
    relay.is_connected = True
    relay.close()
    relay.send_traits({text: ["value"]})
    assert [(sender, message["state"]) for sender, message in sent] == [
        (text.model_id, {"value": "words"})
    ]
