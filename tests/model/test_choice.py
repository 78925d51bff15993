import pytest

from pomelo_assistant import settings
from pomelo_assistant.downloads import machine, pins, store
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import choice, gpu


def install(name):
    part = pins.parts()[name]
    entry = store.folder(part) / part.entry
    entry.parent.mkdir(parents=True)
    entry.touch()
    return entry


def test_a_new_user_needs_the_server_and_the_default_model():
    assert choice.needed_parts() == ["llama.cpp", machine.default_model()]
    assert not choice.is_available() and choice.model_name() is None
    with pytest.raises(Failure, match="--download"):
        choice.setup()


@pytest.mark.parametrize("name", choice.MODELS)
def test_whichever_model_was_downloaded_is_used(name):
    model, server = install(name), install("llama.cpp")
    assert choice.setup() == choice.Setup(model, server)
    assert choice.model_name() == choice.MODELS[name]


def test_a_named_model_is_needed_even_if_another_is_there():
    install("qwen3-vl-2b"), install("llama.cpp")
    settings.MODEL.set("Qwen3-VL-4B")
    assert choice.needed_parts() == ["qwen3-vl-4b"]


def test_a_wrong_path_counts_as_available_and_says_what_is_wrong(home):
    settings.MODEL.set("~/模型.gguf")
    settings.SERVER.set("no-such-server")
    assert choice.is_available() and choice.model_name() == "模型"
    with pytest.raises(Failure, match=r"assistant\.model"):
        choice.setup()
    (home / "模型.gguf").touch()
    with pytest.raises(Failure, match=r"assistant\.server"):
        choice.setup()


@pytest.mark.parametrize("present", [True, False])
def test_the_vulkan_build_is_offered_only_for_a_gpu(monkeypatch, present):
    monkeypatch.setattr(gpu, "is_present", lambda: present)
    monkeypatch.setattr(machine, "architecture", lambda: "x86_64")
    assert ("llama.cpp-vulkan" in choice.offered_parts()) == present
    assert "llama.cpp-vulkan" not in choice.needed_parts()


@pytest.mark.parametrize(
    ("driver", "library", "expected"),
    [
        ("amdgpu", "usr/lib/x86_64-linux-gnu/libvulkan.so.1", True),
        ("i915", "usr/lib/libother.so", False),
        ("virtio-pci", "usr/lib/x86_64-linux-gnu/libvulkan.so.1", False),
        ("v3d", "usr/lib/aarch64-linux-gnu/libvulkan.so.1", False),
    ],
)
def test_a_gpu_needs_a_real_driver_and_vulkan(tmp_path, driver, library, expected):
    for file in (library, "dev/dri/renderD128", "sys/class/drm/renderD128/device/vendor"):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    (tmp_path / "sys/class/drm/renderD128/device/driver").symlink_to(f"../drivers/{driver}")
    assert gpu.is_present(tmp_path) == expected


def test_a_pi_gets_the_light_model_however_much_memory_it_has(monkeypatch, tmp_path):
    monkeypatch.setattr(machine, "memory", lambda: 16 * 2**30)
    monkeypatch.setattr(machine, "BOARD", tmp_path / "model")
    assert machine.default_model() == "qwen3-vl-4b"
    machine.BOARD.write_text("Raspberry Pi 5 Model B Rev 1.1\0")
    assert machine.default_model() == "qwen3-vl-2b"
