package playmark.world;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;

/**
 * Runs the game's own threads one at a time, oldest first, on game time. A thread has the turn until it sleeps, waits
 * or ends. A new one stops at its first guard until it is given the turn.
 */
public final class Turns {

  private static final long FRAME_NANOS = 1_000_000_000L / Clock.FRAMES_PER_SECOND;
  private static final long MS_NANOS = 1_000_000;
  /** A loop may read the clock this often between sleeps. After that it is waiting for time to pass. */
  private static final int FREE_CLOCK_READS = 8;
  /** A thread that passes this many guards with no sleep is spinning, and the others get their turn. */
  private static final int GUARDS_BEFORE_SPINNING = 2_000_000;
  private static final int GUARDS_WHILE_SPINNING = 2000;
  private static final int GUARDS_PER_PRINT = 1000;
  /** How long a thread that was started or woken may take to reach a guard, even on a busy machine. */
  private static final long SETTLE_NANOS = 10_000_000_000L;
  /** A thread mostly gets there at once. After this long the wait for it stops using the processor. */
  private static final long EAGER_NANOS = 2_000_000;

  private static final class Seat {

    final Thread thread;
    final Semaphore go = new Semaphore(0);
    volatile boolean wantsTurn;
    volatile long wakeNanos;
    volatile BooleanSupplier until;
    /** It runs only the JDK's code, and never reaches a guard. */
    boolean isForeign;
    int guardsLeft = GUARDS_BEFORE_SPINNING;
    int clockReads;

    Seat(Thread thread) {
      this.thread = thread;
    }
  }

  /** Whether nothing else needs to happen before a time, so that a sleeper may move the clock there by itself. */
  public volatile LongPredicate isQuietUntil = nanos -> false;
  /** Whether a spinning thread may be taken for a game loop. With no window, it has only stalled. */
  public volatile BooleanSupplier allowsSpinning = () -> false;
  private final GameThread owner;
  private final Clock clock;
  private final Watchdog watchdog;
  private final Map<Thread, Seat> seats = new ConcurrentHashMap<>();
  private final Semaphore back = new Semaphore(0);
  private List<Seat> order = List.of();
  private volatile Seat running;
  private volatile boolean over;

  Turns(GameThread owner, Clock clock, Watchdog watchdog) {
    this.owner = owner;
    this.clock = clock;
    this.watchdog = watchdog;
  }

  /** The guard of a thread of the game's. */
  void check() {
    Seat seat = own();
    if (--seat.guardsLeft > 0) return;
    if (allowsSpinning.getAsBoolean()) pause(seat, FRAME_NANOS, null);
    seat.guardsLeft = GUARDS_WHILE_SPINNING;
  }

  /** A loop that prints is much slower than one that only spins, and gives up its turn that much sooner. */
  public void notePrinting() {
    Seat seat = running;
    if (seat != null && seat.thread == Thread.currentThread()) seat.guardsLeft -= GUARDS_PER_PRINT;
  }

  /** Says whether it was interrupted. */
  public boolean sleep(long nanos) {
    Seat seat = own();
    if (nanos > 0) {
      pause(seat, Math.max(nanos, MS_NANOS), null);
      seat.guardsLeft = GUARDS_BEFORE_SPINNING;
      seat.clockReads = 0;
    }
    return Thread.interrupted();
  }

  public void waitUntil(BooleanSupplier isDone) {
    pause(own(), 0, isDone);
  }

  public void readClock() {
    Seat seat = own();
    if (++seat.clockReads <= FREE_CLOCK_READS) return;
    pause(seat, MS_NANOS, null);
    seat.guardsLeft = GUARDS_BEFORE_SPINNING;
  }

  private Seat own() {
    Seat seat = running;
    if (seat != null && seat.thread == Thread.currentThread()) return seat;
    seat = seats.computeIfAbsent(Thread.currentThread(), Seat::new);
    await(seat, 0, null, false);
    return seat;
  }

  private void pause(Seat seat, long nanos, BooleanSupplier until) {
    long wakeNanos = clock.elapsedNanos() + nanos;
    if (until == null && wakeNanos < nextWakeNanos() && isQuietUntil.test(wakeNanos)) clock.advanceTo(wakeNanos);
    else await(seat, wakeNanos, until, true);
  }

  private void await(Seat seat, long wakeNanos, BooleanSupplier until, boolean hasTurn) {
    seat.wakeNanos = wakeNanos;
    seat.until = until;
    seat.wantsTurn = true;
    if (hasTurn) back.release();
    boolean wasInterrupted = false;
    while (!over) {
      try {
        seat.go.acquire();
        break;
      } catch (InterruptedException interrupted) {
        wasInterrupted = true;
        seat.wakeNanos = 0;
      }
    }
    if (over) throw new Halt(Halt.Reason.OVER);
    if (wasInterrupted) Thread.currentThread().interrupt();
  }

  /** When the next thread can go on. */
  public long nextWakeNanos() {
    long next = Long.MAX_VALUE;
    for (Seat seat : order) if (isReady(seat)) next = Math.min(next, seat.wakeNanos);
    return next;
  }

  private static boolean isReady(Seat seat) {
    BooleanSupplier until = seat.until;
    return seat.wantsTurn && (until == null || until.getAsBoolean());
  }

  /** Whether a thread lives that would keep a real JVM from ending. */
  public boolean keepsProgramAlive() {
    return order.stream().anyMatch(seat -> seat.thread.isAlive() && !seat.thread.isDaemon());
  }

  /** Finds the threads that have been started, and lets those that were started or woken reach their next guard. */
  @SuppressWarnings("deprecation") // The successor of `getId` came with JDK 19.
  public void gather() {
    Thread[] threads = new Thread[order.size() + 64];
    int count = owner.group.enumerate(threads);
    order = Arrays.stream(threads, 0, count)
      .filter(thread -> !GameThread.isWorker(thread))
      .sorted(Comparator.comparingLong(Thread::getId))
      .map(thread -> seats.computeIfAbsent(thread, Seat::new))
      .toList();
    if (seats.size() > order.size()) seats.keySet().removeIf(thread -> !thread.isAlive());
    for (Seat seat : order) {
      long startNanos = System.nanoTime();
      while (!seat.wantsTurn && !seat.isForeign && seat.thread.getState() == Thread.State.RUNNABLE) {
        long waitedNanos = System.nanoTime() - startNanos;
        seat.isForeign = waitedNanos > SETTLE_NANOS;
        owner.step();
        if (waitedNanos < EAGER_NANOS) Thread.yield();
        else LockSupport.parkNanos(MS_NANOS);
      }
    }
  }

  /** Gives the turn to the first thread that is due, and says whether there was one. */
  public boolean runOne() throws InterruptedException {
    for (Seat seat : order) {
      if (!isReady(seat) || seat.wakeNanos > clock.elapsedNanos()) continue;
      back.drainPermits();
      seat.wantsTurn = seat.isForeign = false;
      running = seat;
      seat.go.release();
      supervise(seat);
      running = null;
      return true;
    }
    return false;
  }

  /** Returns when the thread gives up the turn, ends, or waits for something that isn't ours, such as a lock. */
  private void supervise(Seat seat) throws InterruptedException {
    Watchdog.Watch watch = null;
    for (int waitedMs = 1; !back.tryAcquire(1, TimeUnit.MILLISECONDS); waitedMs++) {
      Thread.State state = seat.thread.getState();
      boolean hasTakenTurn = seat.go.availablePermits() == 0 && !seat.go.hasQueuedThreads();
      if (state == Thread.State.TERMINATED || (state != Thread.State.RUNNABLE && hasTakenTurn && !seat.wantsTurn)) {
        if (state == Thread.State.TIMED_WAITING) World.current().gap("a wait on the real clock");
        return;
      }
      owner.step();
      if (waitedMs % Watchdog.LOOK_EVERY_MS != 0) continue;
      if (watch == null) watch = watchdog.watch(seat.thread);
      if (watch.look(0) != Watchdog.Verdict.FINE) {
        Halt halt = owner.halt(Halt.Reason.STALLED);
        halt.setStackTrace(seat.thread.getStackTrace());
        throw halt;
      }
    }
  }

  void end() {
    over = true;
    running = null;
    for (Seat seat : seats.values()) {
      seat.go.release();
      seat.thread.interrupt();
    }
  }
}
