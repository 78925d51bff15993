"""The program behind each page of the settings, on each desktop."""

from typing import Literal, get_args

from pomelo_assistant.desktop import applications, commands
from pomelo_assistant.desktop.session import current_desktop
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Page = Literal[
    "sound", "network", "bluetooth", "display", "power", "storage", "language", "appearance"
]

# A page's commands in order of preference, separated by commas. None is the front page.
Pages = dict[str | None, str]

RASPBERRY_PI: Pages = {
    None: "rpcc, rc_gui",
    "network": "lp-connection-editor",
    "display": "raindrop, arandr, lxrandr, rpcc",
    "language": "rc_gui, rpcc localisation",
    "appearance": "pipanel, rpcc desktop, lxappearance",
}
DESKTOPS: dict[str, Pages] = {
    "pomelo": {page: f"pomelo-{page}" for page in get_args(Page)}
    | {None: "pomelo-system", "appearance": "pomelo-theme"},
    "gnome": {
        None: "gnome-control-center",
        "sound": "gnome-control-center sound",
        "network": "gnome-control-center network",
        "bluetooth": "gnome-control-center bluetooth",
        "display": "gnome-control-center display",
        "power": "gnome-control-center power",
        "language": "gnome-control-center region",
        "appearance": "gnome-control-center background",
    },
    "kde": {
        None: "systemsettings",
        "sound": "systemsettings kcm_pulseaudio",
        "network": "systemsettings kcm_networkmanagement",
        "bluetooth": "systemsettings kcm_bluetooth",
        "display": "systemsettings kcm_kscreen",
        "power": "systemsettings kcm_powerdevilprofilesconfig",
        "storage": "filelight",
        "language": "systemsettings kcm_regionandlang",
        "appearance": "systemsettings kcm_lookandfeel",
    },
    "xfce": {
        None: "xfce4-settings-manager",
        "display": "xfce4-display-settings",
        "power": "xfce4-power-manager-settings",
        "language": "gnome-language-selector",
        "appearance": "xfce4-appearance-settings",
    },
    "labwc": RASPBERRY_PI,
    "lxde": RASPBERRY_PI,
}
# These work on any desktop: (program, package).
ANYWHERE: dict[str | None, tuple[str, str]] = {
    "sound": ("pavucontrol", "pavucontrol"),
    "network": ("nm-connection-editor", "network-manager-gnome"),
    "bluetooth": ("blueman-manager", "blueman"),
    "storage": ("baobab", "baobab"),
}


def open_page(page: Page | None) -> None:
    applications.launch_command(*command_for(page))


def command_for(page: Page | None) -> list[str]:
    own = DESKTOPS.get(current_desktop(), {}).get(page, "")
    candidates = [command.split() for command in own.split(",") if command]
    if page in ANYWHERE:
        candidates.append([ANYWHERE[page][0]])
    for command in candidates:
        if commands.available(command[0]):
            return command
    if page in ANYWHERE:
        raise commands.not_installed(*ANYWHERE[page])
    if candidates:
        message = _("Those settings need {program}, which isn't installed.")
        raise Failure(message.format(program=candidates[0][0]))
    raise Failure(_("This desktop gives me no way to open those settings."))
