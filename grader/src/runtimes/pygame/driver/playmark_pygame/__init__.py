"""The pygame driver: real pygame on SDL's dummy drivers, with its clock, events and sound replaced.

surfaces, drawing, fonts   note each draw, fill and blit as a mark on its surface
screen                     turns the window's marks into a scene
roles                      tells actors from scenery
tracking                   decides which mark of this frame is which actor of the last
"""
