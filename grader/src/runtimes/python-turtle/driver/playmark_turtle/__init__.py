"""The python-turtle driver: the real `turtle` module, over a stand-in for Tk that records instead of drawing.

tk/        the stand-in: widgets, canvas items, bindings, timers, dialogs
turtles    the few methods of `turtle` that are replaced, to skip animation and polygon drawing
hooks      those that are only watched
actors     turtles as the scene's actors
picture    the canvas and the window as the scene's texts, shapes and window
"""
