"""The pygame driver: real pygame on SDL's dummy drivers, with its clock, events and sound replaced.

surfaces, drawing, blits, fonts   note each draw, fill and blit as a draw call on its surface
screen                            turns the window's draw calls into a scene
"""
