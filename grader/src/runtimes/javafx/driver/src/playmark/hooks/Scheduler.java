package playmark.hooks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import playmark.toolkit.Inert;
import playmark.world.World;

/** Takes the place of a scheduled executor in a Swing game. Its tasks are those of a timer on game time. */
public final class Scheduler {

  private Scheduler() {}

  public static ScheduledExecutorService newScheduledThreadPool(int threads) {
    return newSingleThreadScheduledExecutor();
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
    UtilTimer timer = new UtilTimer();
    Map<String, Function<Object[], Object>> answers = new HashMap<>();
    answers.put("schedule", args -> schedule(timer, args[0], args[1], 0L, args[2]));
    answers.put("scheduleAtFixedRate", args -> schedule(timer, args[0], args[1], args[2], args[3]));
    answers.put("scheduleWithFixedDelay", answers.get("scheduleAtFixedRate"));
    for (String name : List.of("execute", "submit")) {
      answers.put(name, args -> schedule(timer, args[0], 0L, 0L, TimeUnit.MILLISECONDS));
    }
    for (String name : List.of("shutdown", "shutdownNow")) {
      answers.put(name, args -> {
        timer.cancel();
        return new ArrayList<Runnable>();
      });
    }
    answers.put("isShutdown", args -> timer.isCancelled);
    return Inert.of(ScheduledExecutorService.class, answers);
  }

  private static Object schedule(UtilTimer timer, Object work, Object delay, Object period, Object unit) {
    UtilTimer.Task task = new UtilTimer.Task() {
      @Override
      public void run() {
        if (work instanceof Runnable runnable) runnable.run();
        else World.current().gap("a scheduled Callable");
      }
    };
    long periodMs = (long) period > 0 ? Math.max(1, ((TimeUnit) unit).toMillis((long) period)) : 0;
    timer.schedule(task, ((TimeUnit) unit).toMillis((long) delay), periodMs);
    return Inert.of(ScheduledFuture.class, Map.of("cancel", args -> task.cancel()));
  }
}
