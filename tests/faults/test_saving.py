"""The settings, the script and the user's sentences, saved in each way that people save them."""

import os
import select
import shutil
import threading
from itertools import count

import pytest
from support.files import write
from support.pet import configure
from support.processes import wait_for

from pomelo_assistant import places, settings, settings_file
from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.desktop.watch import FileWatch
from pomelo_assistant.quick.grammar import own_sentences

NUMBERS = count()


def elsewhere(file):
    return file.parents[2] / f"dot files {next(NUMBERS)}" / file.name


def in_place(file, text, meanwhile=lambda: None):
    """nano and VS Code."""
    with file.open("w") as opened:
        meanwhile()
        opened.write(text)


def moving_the_old_away(file, text, meanwhile=lambda: None):
    """Vim and Emacs."""
    backup = file.resolve().with_suffix(".old~")
    file.resolve().rename(backup)
    meanwhile()
    file.write_text(text)
    backup.unlink()


def renaming(file, text):
    """gedit, Kate and `sed -i`."""
    write(file.with_name(".goutputstream"), text).replace(file)


def as_a_new_link(file, text):
    target = write(elsewhere(file), text)
    file.unlink()
    file.symlink_to(os.path.relpath(target, file.parent.resolve()))


def at_the_link_s_end(file, text):
    renaming(file.resolve(), text)


def in_a_linked_folder(file, text):
    """GNU Stow."""
    copy = shutil.copytree(file.parent, elsewhere(file).parent)
    write(copy / file.name, text)
    file.parent.unlink() if file.parent.is_symlink() else shutil.rmtree(file.parent)
    file.parent.symlink_to(copy)


def from_a_backup(file, text):
    copy = shutil.copytree(file.parent, elsewhere(file).parent)
    write(copy / file.name, text)
    file.parent.rename(elsewhere(file).parent)
    copy.rename(file.parent)


# Each meets what the one before it left.
WAYS = (
    *(in_place, moving_the_old_away, renaming),
    *(as_a_new_link, at_the_link_s_end, in_place, moving_the_old_away),
    *(in_a_linked_folder, renaming, in_a_linked_folder, in_place),
    *(from_a_backup, in_place),
)


def test_the_pet_follows_its_settings_however_they_are_saved(pet):
    others = places.settings_file().read_text()
    for size, save in enumerate(WAYS, 100):
        save(places.settings_file(), f"{others}assistant.size = {size}\n")
        wait_for(lambda size=size: pet.state["size"] == size)
    in_place(places.settings_file(), "# nothing now\n")
    wait_for(lambda: pet.state["size"] == settings.SIZE.default)


def test_the_pet_follows_its_script_however_it_is_saved(screen, start_pet):
    configure(assistant_pet=0)  # so that no bubble tells of the mistakes by which each is known
    script, pet = write(places.script_files()[1]), start_pet()
    for number, save in enumerate(WAYS):
        save(script, f"key{number} = 1\n")
        wait_for(lambda number=number: f"key{number}" in str(pet.state["script_mistakes"]))


def test_own_sentences_apply_however_they_are_saved():
    conversation = Conversation(lambda _question: False)
    write(own_sentences())
    for level, save in enumerate((in_place, as_a_new_link, at_the_link_s_end), 10):
        save(own_sentences(), f'[sentences]\nset_volume = "電影時間 {{level={level}}}"\n')
        assert conversation.route("電影時間")[0].args == {"level": level}


@pytest.mark.parametrize("save", [in_place, moving_the_old_away])
def test_half_way_through_a_save_no_setting_is_forgotten(save, monkeypatch):
    monkeypatch.setattr(settings_file, "SAVE_SECONDS", 60)  # however busy the machine
    writer = threading.Thread(target=settings_file.write, args=("assistant.size", "170"))

    def meanwhile():
        assert settings.HIDE_TITLES.get()
        writer.start()
        writer.join(0.1)

    write(places.settings_file(), f"{settings.HIDE_TITLES.key} = 1\n")
    assert settings.HIDE_TITLES.get()
    save(places.settings_file(), f"{settings.HIDE_TITLES.key} = on\n", meanwhile)
    writer.join()
    assert settings_file.read() == {settings.HIDE_TITLES.key: "on", "assistant.size": "170"}


@pytest.mark.parametrize("city", ['"台北"', "'台北'", "“台北”"])
def test_a_setting_may_be_in_quotes(city):
    write(places.settings_file(), f"assistant.city = {city}\n")
    assert settings.CITY.get() == "台北"


def test_an_own_sentence_may_have_its_accents_saved_apart():
    write(own_sentences(), '[sentences]\nlock_screen = "off to the cafe\u0301"\n')
    (call,) = Conversation(lambda _question: False).route("off to the caf\u00e9")
    assert call.tool == "lock_screen"


def test_a_watch_waits_for_its_folder_and_ignores_the_neighbours(home):
    def heard():
        return bool(select.select([watch], [], [], 0)[0]) and watch.changed()

    file = home / "a/b/file"
    watch = FileWatch(file)
    write(home / "other")
    assert not heard()
    write(file)
    assert heard()
    write(file.with_name(".file.swp"))
    assert not heard()
    write(home / "other")
    assert not select.select([watch], [], [], 0)[0]
    file.unlink()
    file.symlink_to(file.name)  # a loop
    assert heard()
