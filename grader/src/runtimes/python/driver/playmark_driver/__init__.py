"""What the Python drivers share. They speak the protocol of runtimes/protocol.ts.

    supervisor   imports everything once, writes the files, and forks a process for each playthrough
      └─ launch  runs the student's program in that process, on its own stack
           └─ timeline   answers the host from inside the game's calls to sleep, update, input and so on

The game is never interrupted from outside: between two requests it is simply in the middle of one of those calls.
A library (turtle, pygame) plugs in as a `Toolkit`.
"""
