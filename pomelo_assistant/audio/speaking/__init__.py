"""Speech: text → phrases (`phrasing`) → sound (`engines`) → the loudspeaker (`playback`)."""
