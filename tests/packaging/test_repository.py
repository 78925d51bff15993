"""ci/make-repo, as the real apt sees it."""

import getpass
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.fixture
def key(home):
    run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "Mei", "ed25519", "sign")
    yield "Mei"
    run("gpgconf", "--kill", "gpg-agent")


@pytest.fixture
def publish(tmp_path):
    def publish(key, version):
        (tmp_path / "tree/DEBIAN").mkdir(parents=True, exist_ok=True)
        (tmp_path / "tree/DEBIAN/control").write_text(
            f"Package: sample\nVersion: {version}\nArchitecture: all\n"
        )
        package = tmp_path / f"sample_{version}.deb"
        run("dpkg-deb", "--build", tmp_path / "tree", package)
        return run(ROOT / "ci/make-repo", key, tmp_path / "repository", package)

    return publish


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The versions that an apt which knows only this repository accepts from it."""

    def offered():
        folder, lists = tmp_path / "repository", tmp_path / "lists"
        (lists / "partial").mkdir(parents=True)
        sources = tmp_path / "sources.list"
        sources.write_text(f"deb [signed-by={folder}/pomelo-assistant.gpg] file:{folder} ./\n")
        (tmp_path / "apt.conf").write_text(
            f'Dir::Etc "{tmp_path}"; Dir::Cache "{tmp_path}"; Dir::State::lists "{lists}";'
            f'APT::Sandbox::User "{getpass.getuser()}";'
        )
        monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
        update = run("apt-get", "update")
        found = run("apt-cache", "madison", "sample").stdout.splitlines()
        return [line.split()[2] for line in found] if update.returncode == 0 else None

    return offered


def test_a_new_release_joins_the_old_one(key, publish, offered):
    assert publish(key, "1.0").returncode == publish(key, "1.1").returncode == 0
    assert offered() == ["1.1", "1.0"]


def test_a_list_changed_after_signing_is_refused(key, publish, offered, tmp_path):
    publish(key, "1.0")
    packages = tmp_path / "repository/Packages"
    packages.write_text(packages.read_text().replace("Version: 1.0", "Version: 9.0"))
    assert offered() is None


def test_an_unknown_key_is_named_and_changes_nothing(key, publish, offered):
    publish(key, "1.0")
    refused = publish("Nobody", "1.1")
    assert refused.returncode == 1 and "no secret key Nobody" in refused.stderr
    assert offered() == ["1.0"]
