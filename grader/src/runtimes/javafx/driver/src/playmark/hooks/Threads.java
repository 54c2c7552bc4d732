package playmark.hooks;

import java.util.concurrent.locks.LockSupport;
import playmark.swing.Events;
import playmark.world.GameThread;
import playmark.world.World;

/** What a Swing game's classes call in place of `Thread.stop` and of `Object.wait` with a time limit. */
public final class Threads {

  private static final int MAX_WAKING_LOOKS = 50_000;
  private static final long LOOK_NANOS = 100_000;

  private Threads() {}

  /** Until JDK 20 it ended the thread, and now it throws. */
  public static void stop(Thread thread) {
    World.current().thread.turns.stop(thread);
    GameThread.guard();
  }

  /** The wait is a real one, so that the lock is let go and `notify` works. An alarm on game time cuts it short. */
  public static void wait(Object lock, long ms) throws InterruptedException {
    if (ms <= 0 || !Thread.holdsLock(lock)) lock.wait(ms);
    else if (World.current().thread.isCurrent()) Time.sleep(ms);
    else new TimedWait().on(lock, ms);
  }

  private static final class TimedWait {

    private final Thread waiter = Thread.currentThread();
    private volatile boolean isTimeUp;
    private volatile boolean hasWoken;

    void on(Object lock, long ms) throws InterruptedException {
      Events events = Events.current();
      Events.Alarm alarm = events.schedule(Math.min(ms, Integer.MAX_VALUE) * 1_000_000, this::wake);
      try {
        lock.wait();
      } catch (InterruptedException interrupted) {
        if (!isTimeUp) throw interrupted;
      } finally {
        events.cancel(alarm);
        hasWoken = true;
      }
      GameThread.guard();
    }

    /** Game time must not go on before the system has let the waiter run. */
    private void wake() {
      isTimeUp = true;
      waiter.interrupt();
      for (int looks = 0; looks < MAX_WAKING_LOOKS && !hasWoken; looks++) {
        World.current().thread.step();
        LockSupport.parkNanos(LOOK_NANOS);
      }
    }
  }
}
