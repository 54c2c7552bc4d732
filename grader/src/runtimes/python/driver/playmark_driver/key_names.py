"""Tk's names for keys, which the protocol uses in every runtime."""

_NAMES = """
    space exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright asterisk plus comma minus
    period slash colon semicolon less equal greater question at bracketleft backslash bracketright asciicircum
    underscore grave braceleft bar braceright asciitilde Return Tab Escape BackSpace
"""
CHARACTERS = dict(zip(_NAMES.split(), " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\r\t\x1b\b", strict=True))
NAME_OF_CHARACTER = {character: name for name, character in CHARACTERS.items()}


def character_of(key: str) -> str:
    """What the key types, if anything."""
    return key if len(key) == 1 else CHARACTERS.get(key, "")
