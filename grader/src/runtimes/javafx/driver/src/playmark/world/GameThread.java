package playmark.world;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the game's code, while the driver's own thread waits and watches.
 *
 * <p>Code that waits for the player (a dialog, a line of input) parks its worker, and a new worker takes over until the
 * parked one is released. Code that stalls is halted at its next guard; a worker that reaches none is left behind. So
 * there can be several workers, but only one is active, and it counts as the toolkit's event thread.
 */
public final class GameThread {

  public enum Outcome {
    DONE,
    PARKED,
    LOST,
  }

  /** Students' mazes are filled recursively, so this is no smaller than the stack of a real application thread. */
  private static final long STACK_BYTES = 2 << 20;
  private static final int CROWD = 16;
  private static final int LONGEST_DISPERSAL_MS = 2000;
  private static final InheritableThreadLocal<GameThread> OWNER = new InheritableThreadLocal<>();
  /** The one thread that passes guards unchecked. */
  private static volatile Thread unchecked;

  /** Holds the workers, and the threads that the game starts. */
  public final ThreadGroup group = new ThreadGroup("game") {
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      if (!over) onFailure.uncaughtException(thread, thrown);
    }
  };
  /** The game's thread pools, which end with it. */
  public final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
  /** Null where the game's own threads run freely. */
  public volatile Turns turns;
  private volatile Thread.UncaughtExceptionHandler onFailure = (thread, thrown) -> {};
  private final ClassLoader loader;
  private final Watchdog watchdog;
  private final List<Worker> parked = new ArrayList<>();
  private volatile Worker active;
  private volatile Halt.Reason halting;
  private volatile Halt halt;
  private volatile long steps;
  private volatile boolean over;

  public GameThread(ClassLoader loader, Watchdog watchdog) {
    this.loader = loader;
    this.watchdog = watchdog;
  }

  /** Called at the top of each of the game's loops and methods. */
  public static void guard() {
    if (Thread.currentThread() == unchecked) return;
    GameThread owner = OWNER.get();
    if (owner != null) owner.check();
  }

  private void check() {
    Thread thread = Thread.currentThread();
    if (over || (thread instanceof Worker && thread != active)) throw new Halt(Halt.Reason.OVER);
    if (turns != null && !(thread instanceof Worker)) turns.check();
    if (thread != active || halting == null) return;
    if (halt == null) halt = new Halt(halting);
    throw halt;
  }

  public boolean isCurrent() {
    return Thread.currentThread() == active;
  }

  /** Whether this is a thread that the game started. */
  public boolean isGamesOwn() {
    return OWNER.get() == this && !isWorker(Thread.currentThread());
  }

  static boolean isWorker(Thread thread) {
    return thread instanceof Worker;
  }

  /** From now on the game's own threads run one at a time. */
  public Turns takeTurns(Clock clock, Thread.UncaughtExceptionHandler onThreadFailure) {
    onFailure = onThreadFailure;
    turns = new Turns(this, clock, watchdog);
    return turns;
  }

  public Outcome run(Runnable work) {
    if (active == null) {
      active = new Worker();
      active.start();
    }
    active.work = work;
    return supervise(active);
  }

  /** Begins a frame or a call, with a fresh allowance of CPU time. */
  public void step() {
    steps++;
    halting = null;
    halt = null;
    unchecked = active;
  }

  /** What ended this step early, even if the game caught it. */
  public Halt halted() {
    return halt;
  }

  public Halt halt(Halt.Reason reason) {
    unchecked = null;
    halting = reason;
    halt = new Halt(reason);
    return halt;
  }

  /** Whether the driver has moved on from the work that this thread was given. */
  public boolean isSuperseded() {
    return !isCurrent() || active.wasParked;
  }

  /** Waits until `release` is called with the same key, and returns its value. */
  public Object park(Object key) {
    Worker worker = active;
    worker.key = key;
    worker.wasParked = true;
    parked.add(worker);
    worker.outcome = Outcome.PARKED;
    worker.paused.release();
    worker.go.acquireUninterruptibly();
    check();
    return worker.value;
  }

  public boolean isParked() {
    return !parked.isEmpty();
  }

  public boolean isParkedOn(Object key) {
    return parked.stream().anyMatch(worker -> worker.key == key);
  }

  public void release(Object key, Object value) {
    for (Worker worker : parked) {
      if (worker.key != key) continue;
      worker.key = null;
      worker.value = value;
    }
  }

  public boolean hasReleased() {
    return !parked.isEmpty() && parked.get(parked.size() - 1).key == null;
  }

  /** Lets the innermost parked worker finish what it was doing. */
  public Outcome resume() {
    Worker idle = active;
    active = parked.remove(parked.size() - 1);
    if (idle != null) idle.go.release();
    step();
    return supervise(active);
  }

  /** Ends every thread of the game at its next guard. */
  public void end() {
    over = true;
    unchecked = null;
    pools.forEach(ExecutorService::shutdownNow);
    if (turns != null) turns.end();
    if (active != null) active.go.release();
    for (Worker worker : parked) worker.go.release();
    disperseCrowd();
  }

  /** Threads that linger count against the sandbox's limit, and a crowd would leave the next playthrough none. */
  private void disperseCrowd() {
    for (int waitedMs = 0; group.activeCount() > CROWD && waitedMs < LONGEST_DISPERSAL_MS; waitedMs++) {
      group.interrupt();
      LockSupport.parkNanos(1_000_000);
    }
  }

  private Outcome supervise(Worker worker) {
    worker.go.release();
    Watchdog.Watch watch = watchdog.watch(worker);
    while (!worker.awaitPause()) {
      Watchdog.Verdict verdict = watch.look(steps);
      if (verdict == Watchdog.Verdict.FINE) continue;
      halting = Halt.Reason.STALLED;
      unchecked = null;
      if (verdict == Watchdog.Verdict.STALLED) continue;
      halt = new Halt(Halt.Reason.STALLED);
      halt.setStackTrace(worker.getStackTrace());
      active = null;
      worker.interrupt();
      return Outcome.LOST;
    }
    if (worker.outcome == Outcome.PARKED) active = null;
    return worker.outcome;
  }

  private final class Worker extends Thread {

    final Semaphore go = new Semaphore(0);
    final Semaphore paused = new Semaphore(0);
    Runnable work;
    Outcome outcome;
    boolean wasParked;
    Object key;
    Object value;

    Worker() {
      super(group, null, turns == null ? "JavaFX Application Thread" : "AWT-EventQueue-0", STACK_BYTES);
      setDaemon(true);
      setContextClassLoader(loader);
    }

    @Override
    public void run() {
      OWNER.set(GameThread.this);
      while (awaitWork()) {
        wasParked = false;
        try {
          work.run();
        } catch (RuntimeException | Error unreported) {
          // The driver sees that the work left no result.
        } finally {
          outcome = Outcome.DONE;
          paused.release();
        }
      }
    }

    /** One that was parked when the playthrough ended has used up its last call, and must not wait for another. */
    private boolean awaitWork() {
      if (!over) go.acquireUninterruptibly();
      return !over && this == active;
    }

    boolean awaitPause() {
      try {
        return paused.tryAcquire(Watchdog.LOOK_EVERY_MS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException interrupted) {
        return false;
      }
    }
  }
}
