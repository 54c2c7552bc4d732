package playmark.swing;

import playmark.world.World;

/** Many games ask for a repaint whenever they paint. Such a game is painted once in a frame, and its timers run between. */
public final class RepaintLoop {

  /** A window that is being laid out may paint itself again a few times, and then comes to rest. */
  private static final int REPEATS_OF_A_LOOP = 6;

  private final World world;
  private final Desk desk;
  private int repeats;
  private boolean isLooping;

  public RepaintLoop(World world, Desk desk) {
    this.world = world;
    this.desk = desk;
  }

  /** Runs a posted event, and notes whether it both painted and posted another. */
  public void watch(Runnable event) {
    long marks = desk.countMarks();
    int waiting = world.events.size();
    event.run();
    Events.collectPosted();
    if (desk.countMarks() > marks && world.events.size() > waiting) repeats++;
    isLooping |= repeats >= REPEATS_OF_A_LOOP;
  }

  /** Whether posted events must wait for the next frame. */
  public boolean isHolding() {
    return isLooping && repeats > 0;
  }

  public void endFrame() {
    repeats = 0;
  }
}
