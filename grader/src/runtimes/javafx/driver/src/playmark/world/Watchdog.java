package playmark.world;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;

/** Tells when a step has stalled, by the thread's CPU time: a busy machine makes no game stall. */
public final class Watchdog {

  enum Verdict {
    FINE,
    STALLED,
    LOST,
  }

  static final long LOOK_EVERY_MS = 25;
  /** The time that a stalled step gets to reach a guard. */
  private static final long GRACE_MS = 200;
  /** One endless loop is met by many checks, and the submission's CPU time must last for all of them. */
  private static final int REPEAT_DIVISOR = 4;

  private final long firstLimitMs;
  private boolean stalledBefore;

  public Watchdog(long limitMs) {
    this.firstLimitMs = limitMs;
  }

  Watch watch(Thread thread) {
    return new Watch(thread, stalledBefore ? firstLimitMs / REPEAT_DIVISOR : firstLimitMs);
  }

  private static boolean isInNativeCode(long threadId) {
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(threadId);
    return info != null && info.isInNative();
  }

  final class Watch {

    private final Thread thread;
    private final long limitMs;
    private long step = -1;
    private long startCpuMs = -1;
    private long blockedMs;
    private long systemWaitMs;
    private long lastCpuNanos = -1;

    private Watch(Thread thread, long limitMs) {
      this.thread = thread;
      this.limitMs = limitMs;
    }

    Verdict look(long currentStep) {
      if (currentStep != step) {
        step = currentStep;
        startCpuMs = -1;
        blockedMs = 0;
        systemWaitMs = 0;
        return Verdict.FINE;
      }
      @SuppressWarnings("deprecation") // Its successor came with JDK 19.
      long threadId = thread.getId();
      long cpuNanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(threadId);
      long cpuMs = cpuNanos / 1_000_000;
      // A thread that waits inside the system, as for a socket, still counts as runnable.
      systemWaitMs = cpuNanos == lastCpuNanos && isInNativeCode(threadId) ? systemWaitMs + LOOK_EVERY_MS : 0;
      lastCpuNanos = cpuNanos;
      if (startCpuMs < 0) startCpuMs = cpuMs;
      if (thread.getState() != Thread.State.RUNNABLE) blockedMs += LOOK_EVERY_MS;
      long usedMs = cpuMs - startCpuMs + blockedMs + systemWaitMs;
      if (usedMs < limitMs) return Verdict.FINE;
      stalledBefore = true;
      return usedMs < limitMs + GRACE_MS ? Verdict.STALLED : Verdict.LOST;
    }
  }
}
