package playmark.hooks;

import java.util.ArrayList;
import java.util.List;
import playmark.swing.Events;

/** Takes the place of `java.util.Timer` in a Swing game, on game time. Its tasks run on the event thread. */
public class UtilTimer {

  /** Takes the place of `java.util.TimerTask`. */
  public abstract static class Task implements Runnable {

    private Events.Alarm alarm;
    private boolean isUsed;

    protected Task() {}

    public boolean cancel() {
      boolean wasScheduled = alarm != null;
      stop();
      return wasScheduled;
    }

    private void stop() {
      Events.current().cancel(alarm);
      alarm = null;
      isUsed = true;
    }

    private void runIn(long ms, long period) {
      alarm = Events.current().schedule(ms * 1_000_000, () -> {
        alarm = null;
        if (period > 0) runIn(period, period);
        run();
      });
    }
  }

  private final List<Task> tasks = new ArrayList<>();
  boolean isCancelled;

  public UtilTimer() {}

  public UtilTimer(boolean isDaemon) {}

  public UtilTimer(String name) {}

  public UtilTimer(String name, boolean isDaemon) {}

  public void schedule(Task task, long delay) {
    schedule(task, delay, 0);
  }

  public void schedule(Task task, long delay, long period) {
    if (isCancelled) throw new IllegalStateException("Timer already cancelled.");
    if (task.isUsed) throw new IllegalStateException("Task already scheduled or cancelled");
    purge();
    tasks.add(task);
    task.isUsed = true;
    task.runIn(delay, period);
  }

  public void scheduleAtFixedRate(Task task, long delay, long period) {
    schedule(task, delay, period);
  }

  public void cancel() {
    isCancelled = true;
    tasks.forEach(Task::stop);
  }

  public int purge() {
    tasks.removeIf(task -> task.alarm == null);
    return 0;
  }
}
