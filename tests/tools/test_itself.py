"""Telling the real pet what to do."""

from support.processes import pomi, wait_for

from pomelo_assistant import settings


def test_a_dance_outlasts_the_reply_in_the_bubble(pet):
    pomi("跳個舞")

    def dancing_with_the_reply_said():
        state = pet.state
        return (state["animation"], state["attention"]) == ("dance", "done")

    wait_for(dancing_with_the_reply_said)


def test_a_nap_outlasts_the_command_and_ends_when_told(pet):
    assert pomi("--ask", "take a nap").returncode == 0
    assert (pet.state["mode"], pet.state["animation"]) == ("sleep", "sleep")
    assert "I'm up" in pomi("--ask", "wake up").stdout
    assert pet.state["mode"] == "active"


def test_staying_put_is_the_setting_and_can_be_undone():
    assert pomi("--ask", "stay put").returncode == 0
    assert not settings.WANDER.get()
    assert pomi("--ask", "undo").returncode == 0
    assert settings.WANDER.get()


def test_no_dance_is_claimed_without_a_pet_to_be_seen(screen, start_pet):
    assert "isn't running" in pomi("--ask", "dance").stdout
    start_pet(assistant_pet=0)
    assert "hidden" in pomi("--ask", "dance").stdout


def test_its_own_settings_are_not_the_desktops(screen, start_pet, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")  # for GTK's icons
    pet = start_pet()
    pomi("打開小柚的設定")
    pet.focused_window("settings")
