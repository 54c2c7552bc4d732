"""A stand-in for the part of tkinter that turtle games use. It raises what Tk 8.6 raises, where games can tell."""
