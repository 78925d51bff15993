"""Who made an avatar and on what terms, as its file says."""

from collections.abc import Mapping
from typing import Any

from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.i18n import N_, _

LONGEST = 400
LICENCES = {
    "https://vrm.dev/licenses/1.0/": N_("VRM Public License 1.0"),
    "Redistribution_Prohibited": N_("not to be passed on"),
    "Other": N_("the author's own"),
}
USERS = {
    "everyone": N_("anyone"),
    "onlySeparatelyLicensedPerson": N_("only those with the author's permission"),
    "onlyAuthor": N_("only its author"),
}


def read_credits(extensions: Entry) -> dict[str, Any]:
    """A permission that the file doesn't give is withheld."""
    if extensions["VRMC_vrm"]:
        meta = extensions["VRMC_vrm"]["meta"]
        return {
            "name": _words(meta["name"]),
            "authors": _words(meta["authors"]),
            "copyright": _words(meta["copyrightInformation"]),
            "licence": _words(meta["licenseUrl"]),
            "terms": _words(meta["otherLicenseUrl"]),
            "users": _words(meta["avatarPermission"]),
            "commercial": meta["commercialUsage"].value in ("personalProfit", "corporation"),
        }
    meta = extensions["VRM"]["meta"]
    users = {"Everyone": "everyone", "ExplicitlyLicensedPerson": "onlySeparatelyLicensedPerson"}
    return {
        "name": _words(meta["title"]),
        "authors": _words(meta["author"]),
        "copyright": "",
        "licence": _words(meta["licenseName"]),
        "terms": _words(meta["otherLicenseUrl"]) or _words(meta["otherPermissionUrl"]),
        "users": users.get(_words(meta["allowedUserName"]), ""),
        "commercial": meta["commercialUssageName"].value == "Allow",
    }


def _words(entry: Entry) -> str:
    """One short line. No avatar is refused over its credits."""
    values = entry.value if isinstance(entry.value, list) else [entry.value]
    text = " ".join(", ".join(value for value in values if isinstance(value, str)).split())
    return text[:LONGEST] + "…" * (len(text) > LONGEST)


def credit_lines(about: Mapping[str, Any]) -> list[str]:
    """The authors and the terms, in the user's language."""
    licence = about["licence"]
    if licence in LICENCES:
        licence = _(LICENCES[licence])
    elif licence.startswith("CC_"):
        licence = "CC " + licence.removeprefix("CC_").replace("_", "-")
    users = _(USERS.get(about["users"], USERS["onlyAuthor"]))
    commercial = _("allowed") if about["commercial"] else _("not granted")
    lines = [
        _("Author: {name}").format(name=about["authors"] or _("not given")),
        about["copyright"],
        _("Licence: {name}").format(name=licence or _("not given")),
        about["terms"] and _("Further terms: {address}").format(address=about["terms"]),
        _("Who may act as this character: {users}").format(users=users),
        _("Commercial use: {answer}").format(answer=commercial),
    ]
    return [line for line in lines if line]
