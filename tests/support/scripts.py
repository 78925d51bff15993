"""Behaviour scripts for tests to save and check."""

import json

from pomelo_assistant import places
from pomelo_assistant.storage import replace_file

# Every field and every kind of rule.
WHOLE = {
    "version": 1,
    "mood": "happy",
    "window_preferences": {"preferred": ["terminal", "code"], "avoid": ["會議", "fullscreen"]},
    "idle_behavior": {
        "default_position": "bottom_left",
        "walk_frequency": "high",
        "sleep_after_idle_seconds": 600,
    },
    "rules": [
        {"if": "idle > 30m AND partner_active", "then": "walk_near, bubble('起來動一動，好嗎')"},
        {"if": "window_is 'game' OR fullscreen", "then": "away_mode", "comment": "out of sight"},
        {"if": "hover_on_ear", "then": "expression: surprised", "cooldown_seconds": 5},
        {"if": "hour >= 23 AND NOT day_is 'friday'", "then": "sit_on_window, expression: sleepy"},
    ],
}


def rules(*pairs, **fields):
    return {"version": 1, "rules": [{"if": when, "then": then} for when, then in pairs], **fields}


def save(script, suffix=".json"):
    file = places.config() / f"behavior{suffix}"
    text = script if isinstance(script, str) else json.dumps(script, ensure_ascii=False, indent=2)
    replace_file(file, text.encode())
    return file
