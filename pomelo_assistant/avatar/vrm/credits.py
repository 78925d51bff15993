"""Who made an avatar and on what terms, as its file says."""

from typing import Any

from pomelo_assistant.avatar.vrm.entries import Entry

LONGEST = 300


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
