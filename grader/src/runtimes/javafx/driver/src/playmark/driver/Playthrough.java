package playmark.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import playmark.compiler.GameLoader;
import playmark.world.GameThread;
import playmark.world.GameThread.Outcome;
import playmark.world.World;

/** One fresh program, which carries out the host's steps. A subclass knows its toolkit's input and frames. */
abstract class Playthrough {

  final World world;
  final GameThread thread;
  final GameLoader loader;
  final Console console;
  final Status status;

  /** One `run` step. Its state is in fields, so that another worker can go on where a parked one left off. */
  record Run(List<Object> changes, double endNanos, double endFrame, boolean untilWaiting, boolean eachFrame) {}

  /** An event that comes from the player. */
  interface Input extends Runnable {}

  Playthrough(World world, GameLoader loader, Console console) {
    this.world = world;
    this.thread = world.thread;
    this.loader = loader;
    this.console = console;
    this.status = new Status(world, loader, console);
  }

  abstract void pressKey(String name, boolean down);

  /** In the toolkit's own coordinates, with y down. */
  abstract void movePointer(double x, double y);

  abstract void pressButton(boolean isLeft, boolean down);

  abstract void answerDialog(String text);

  /** Puts a piece of paint elsewhere. Only a toolkit with that ability is asked to. Null leaves an axis as it is. */
  void stage(int id, Double x, Double y) {}

  abstract int frame();

  /** Plays until the run is over or the worker is parked. */
  abstract void play(Run run);

  abstract Map<String, Object> change();

  void refuse(Map<String, Object> compileError) {
    status.end(Map.of("state", "crashed", "error", compileError));
  }

  List<Object> play(List<?> steps) {
    List<Object> runs = new ArrayList<>();
    for (Object item : steps) {
      Map<?, ?> step = (Map<?, ?>) item;
      switch ((String) step.get("do")) {
        case "key" -> queue(() -> pressKey((String) step.get("key"), (Boolean) step.get("down")));
        case "type" -> queue(() -> type((String) step.get("text")));
        case "pointer" -> queueMove(step);
        case "button" -> queue(() ->
          pressButton(step.get("button").equals("left"), (Boolean) step.get("down"))
        );
        case "click" -> {
          queueMove(step);
          queue(() -> pressButton(true, true));
          queue(() -> pressButton(true, false));
        }
        case "answer" -> answer((String) step.get("text"));
        case "stage" -> stage(
          (int) number(step.get("actor")),
          step.get("x") == null ? null : number(step.get("x")),
          step.get("y") == null ? null : -number(step.get("y"))
        );
        case "random" -> world.luck.script((List<?>) step.get("values"));
        case "reseed" -> world.luck.reseed(((Number) step.get("seed")).longValue());
        case "run" -> runs.add(run(step));
        default -> throw new IllegalArgumentException("Unknown step " + step.get("do"));
      }
    }
    return runs;
  }

  private void queue(Input input) {
    world.events.add(input);
  }

  private void queueMove(Map<?, ?> to) {
    queue(() -> movePointer(number(to.get("x")), -number(to.get("y"))));
  }

  private void type(String text) {
    for (int character : text.codePoints().toArray()) {
      String name = switch (character) {
        case ' ' -> "space";
        case '\n' -> "Return";
        case '\b' -> "BackSpace";
        default -> Character.toString(character);
      };
      pressKey(name, true);
      pressKey(name, false);
    }
  }

  private void answer(String text) {
    if (console.isWaiting()) console.answer(text);
    else queue(() -> answerDialog(text));
  }

  private static double number(Object value) {
    return ((Number) value).doubleValue();
  }

  private List<Object> run(Map<?, ?> step) {
    Run run = new Run(
      new ArrayList<>(),
      world.clock.elapsedNanos() + number(step.get("ms")) * 1e6,
      step.get("frames") == null ? Double.MAX_VALUE : frame() + number(step.get("frames")),
      Boolean.TRUE.equals(step.get("untilWaiting")),
      Boolean.TRUE.equals(step.get("eachFrame"))
    );
    for (boolean more = true; more && !status.hasEnded(); ) {
      boolean resuming = thread.hasReleased();
      Outcome outcome = resuming ? thread.resume() : thread.run(() -> play(run));
      if (outcome == Outcome.LOST) status.halted(thread.halted());
      more = resuming || outcome == Outcome.PARKED || thread.hasReleased();
    }
    int seen = run.changes.size();
    thread.run(() -> {
      thread.step();
      run.changes.add(change());
    });
    if (run.changes.size() == seen) run.changes.add(status.failedChange(frame()));
    return run.changes;
  }

  boolean isInterrupted() {
    return status.hasEnded() || thread.isSuperseded() || thread.hasReleased();
  }
}
