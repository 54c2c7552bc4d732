package playmark.driver;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import playmark.compiler.GameLoader;
import playmark.scene.Screen;
import playmark.swing.Cells;
import playmark.swing.Desk;
import playmark.swing.Events;
import playmark.swing.Listening;
import playmark.swing.Prompt;
import playmark.swing.RepaintLoop;
import playmark.swing.Staging;
import playmark.swing.TextFields;
import playmark.swing.View;
import playmark.world.Clock;
import playmark.world.Halt;
import playmark.world.Turns;
import playmark.world.World;

/**
 * A Swing or AWT program. Time jumps to whichever timer or thread is due next. A frame is a moment after which there is
 * new paint, or any moment of a program that has stopped painting.
 */
final class SwingPlaythrough extends Playthrough {

  private static final long FRAME_NANOS = 1_000_000_000L / Clock.FRAMES_PER_SECOND;
  /** Every paint is made, but those of a very quick timer are not each a frame. */
  private static final long SHORTEST_FRAME_NANOS = 8_000_000;
  private static final long STOPPED_PAINTING_NANOS = 250_000_000;
  /** After so many events in one moment, the game is posting them without end, and time must pass. */
  private static final int MAX_EVENTS_AT_ONCE = 200;
  /** A run's length is a sum of fractions, and must not miss a timer by a rounding error. */
  private static final long SLACK_NANOS = 1000;

  private final Events events;
  private final Desk desk;
  private final Turns turns;
  private final RepaintLoop repaints;
  private final Screen screen = new Screen();
  private final Project project;
  private final Map<String, Object> listening;
  private Thread main;
  private View view;
  private int frame;
  private long framedNanos = -FRAME_NANOS;
  private long paintedNanos;
  /** More may be due in this moment. */
  private boolean isCutShort;
  /** A posted event has slept, and a timer that fell due meanwhile goes before the next one. */
  private boolean isTimerOwed;

  SwingPlaythrough(World world, GameLoader loader, Console console, Project project) {
    super(world, loader, console);
    this.project = project;
    listening = Listening.in(project.sources.values());
    events = Events.begin(world);
    desk = Desk.begin();
    repaints = new RepaintLoop(world, desk);
    turns = thread.takeTurns(world.clock, this::failed);
    turns.allowsSpinning = () -> !desk.isEmpty();
  }

  /** An error that ends `main` before there is a window has ended the program. */
  private void failed(Thread failing, Throwable thrown) {
    if (!(thrown instanceof Halt)) status.threw(thrown, failing == main && desk.isEmpty());
  }

  @Override
  void pressKey(String name, boolean down) {
    if (Prompt.on(desk) == null) desk.keyboard.press(name, down);
  }

  @Override
  void movePointer(double x, double y) {
    desk.mouse.moveTo((int) Math.round(x), (int) Math.round(y));
  }

  @Override
  void pressButton(boolean isLeft, boolean down) {
    desk.mouse.press(isLeft, down);
  }

  @Override
  void answerDialog(String text) {
    Prompt prompt = Prompt.on(desk);
    if (prompt != null) prompt.answer(text);
  }

  @Override
  void stage(int id, Double x, Double y) {
    screen.findPaint(id).ifPresent(paint -> Staging.put(desk, paint, x, y));
  }

  @Override
  int frame() {
    return frame;
  }

  @Override
  void play(Run run) {
    if (main == null) launch();
    turns.isQuietUntil = nanos -> {
      Events.collectPosted();
      double nextNanos = Math.min(Math.min(run.endNanos(), events.nextDueNanos()), nextFrameNanos());
      return world.events.isEmpty() && nanos < nextNanos;
    };
    boolean hasFrameToTell = false;
    // What was cut short belongs to the next frame.
    if (!isCutShort || isOver(run)) settle();
    while (!isOver(run)) {
      long now = world.clock.elapsedNanos();
      long due = isCutShort ? now : Math.min(events.nextDueNanos(), turns.nextWakeNanos());
      if (!world.events.isEmpty() || due == Long.MAX_VALUE) due = Math.min(
        due,
        Math.max(now + 1, framedNanos + FRAME_NANOS)
      );
      if (hasFrameToTell && run.eachFrame()) status.attempt(() -> run.changes().add(change()), false);
      if (due > run.endNanos() + SLACK_NANOS) {
        world.clock.advanceTo((long) run.endNanos());
        return;
      }
      world.clock.advanceTo(due);
      settle();
      hasFrameToTell = endFrame();
    }
  }

  private void launch() {
    main = new Thread(thread.group, () -> Launcher.runSwingMain(loader, project), "main", 2 << 20);
    main.setDaemon(false);
    main.start();
  }

  /**
   * Does all that is due now. The game's threads come before the events that they post, as `main` does on a desktop.
   */
  private void settle() {
    isCutShort = false;
    for (int left = world.events.size() + MAX_EVENTS_AT_ONCE; left > 0 && !isInterrupted(); left--) {
      status.attempt(this::runThreads, false);
      Events.collectPosted();
      boolean isTimersTurn = isTimerOwed && events.nextDueNanos() <= world.clock.elapsedNanos();
      Runnable posted = takeEvent(isTimersTurn || repaints.isHolding());
      Runnable next = posted == null ? events.takeDue() : () -> repaints.watch(posted);
      if (next == null) break;
      long startNanos = world.clock.elapsedNanos();
      status.attempt(next::run, false);
      // A game that sleeps on the event thread shows a frame for each sleep.
      isCutShort = world.clock.elapsedNanos() > startNanos && desk.hasNewPaint();
      isTimerOwed = isCutShort && posted != null;
      if (isCutShort) break;
    }
    status.attempt(desk.keyboard::settleFocus, false);
    boolean isOver = !desk.hasLiveWindow() && !turns.keepsProgramAlive() && isIdle() && !thread.isParked();
    if (isOver && !isInterrupted()) status.end(Map.of("state", "ended"));
  }

  /** The player answers a frame while it shows, which is before a repaint that was asked for at the end of it. */
  private Runnable takeEvent(boolean onlyInput) {
    for (Runnable event : world.events) if (event instanceof Input && world.events.remove(event)) return event;
    return onlyInput ? null : world.events.poll();
  }

  private void runThreads() throws InterruptedException {
    do {
      turns.gather();
    } while (!world.exitRequested && !status.hasEnded() && turns.runOne());
  }

  private long nextFrameNanos() {
    if (desk.hasNewPaint()) return framedNanos + SHORTEST_FRAME_NANOS;
    return Math.max(framedNanos + FRAME_NANOS, isIdle() ? 0 : paintedNanos + STOPPED_PAINTING_NANOS);
  }

  private boolean endFrame() {
    long now = world.clock.elapsedNanos();
    if (now < nextFrameNanos()) return false;
    if (desk.hasNewPaint()) paintedNanos = now;
    desk.settle();
    repaints.endFrame();
    framedNanos = now;
    frame++;
    return true;
  }

  private boolean isIdle() {
    return world.events.isEmpty() && Math.min(events.nextDueNanos(), turns.nextWakeNanos()) == Long.MAX_VALUE;
  }

  private boolean isOver(Run run) {
    return (
      isInterrupted() ||
      console.isWaiting() ||
      Prompt.on(desk) != null ||
      (run.untilWaiting() && isIdle()) ||
      frame >= run.endFrame() ||
      world.clock.elapsedNanos() + SLACK_NANOS >= run.endNanos()
    );
  }

  @Override
  Map<String, Object> change() {
    Map<String, Object> change = new HashMap<>();
    View now = View.of(desk);
    if (now != null) {
      view = now;
      screen.show(view.paint(), change);
      Map<String, Object> controls = new HashMap<>(listening);
      List<Object> fields = TextFields.emptyOn(desk);
      if (!fields.isEmpty()) controls.put("emptyFields", fields);
      List<?> cells = Cells.on(desk);
      if (!cells.isEmpty()) controls.put("cells", cells);
      status.tell(change, "controls", controls);
    }
    if (view != null) status.tell(change, "window", view.window(now != null && !status.hasEnded()));
    Prompt prompt = Prompt.on(desk);
    return status.complete(change, frame, prompt == null ? null : prompt.words(), isIdle());
  }
}
