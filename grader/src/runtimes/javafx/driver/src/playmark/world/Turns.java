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

  private static final class Member {

    final Thread thread;
    final Semaphore go = new Semaphore(0);
    volatile boolean wantsTurn;
    volatile boolean isStopped;
    volatile long wakeNanos;
    volatile BooleanSupplier until;
    /** It runs only the JDK's code, and never reaches a guard. */
    boolean isForeign;
    int guardsLeft = GUARDS_BEFORE_SPINNING;
    int clockReads;

    Member(Thread thread) {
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
  private final Map<Thread, Member> members = new ConcurrentHashMap<>();
  private final Semaphore back = new Semaphore(0);
  private List<Member> order = List.of();
  private volatile Member running;
  private volatile boolean over;

  Turns(GameThread owner, Clock clock, Watchdog watchdog) {
    this.owner = owner;
    this.clock = clock;
    this.watchdog = watchdog;
  }

  /** The guard of a thread of the game's. */
  void check() {
    Member member = own();
    if (member.isStopped) throw new Halt(Halt.Reason.OVER);
    if (--member.guardsLeft > 0) return;
    if (allowsSpinning.getAsBoolean()) pause(member, FRAME_NANOS, null);
    member.guardsLeft = GUARDS_WHILE_SPINNING;
  }

  /** A loop that prints is much slower than one that only spins, and gives up its turn that much sooner. */
  public void notePrinting() {
    Member member = running;
    if (member != null && member.thread == Thread.currentThread()) member.guardsLeft -= GUARDS_PER_PRINT;
  }

  /** Says whether it was interrupted. */
  public boolean sleep(long nanos) {
    Member member = own();
    if (nanos > 0) {
      pause(member, Math.max(nanos, MS_NANOS), null);
      member.guardsLeft = GUARDS_BEFORE_SPINNING;
      member.clockReads = 0;
    }
    return Thread.interrupted();
  }

  public void waitUntil(BooleanSupplier isDone) {
    pause(own(), 0, isDone);
  }

  /** Ends a thread at its next turn, which comes at once. */
  public void stop(Thread thread) {
    Member member = members.computeIfAbsent(thread, Member::new);
    member.isStopped = true;
    member.until = null;
    member.wakeNanos = 0;
  }

  public void readClock() {
    Member member = own();
    if (++member.clockReads <= FREE_CLOCK_READS) return;
    pause(member, MS_NANOS, null);
    member.guardsLeft = GUARDS_BEFORE_SPINNING;
  }

  private Member own() {
    Member member = running;
    if (member != null && member.thread == Thread.currentThread()) return member;
    member = members.computeIfAbsent(Thread.currentThread(), Member::new);
    await(member, 0, null, false);
    return member;
  }

  private void pause(Member member, long nanos, BooleanSupplier until) {
    long wakeNanos = clock.elapsedNanos() + nanos;
    if (until == null && wakeNanos < nextWakeNanos() && isQuietUntil.test(wakeNanos)) clock.advanceTo(wakeNanos);
    else await(member, wakeNanos, until, true);
  }

  private void await(Member member, long wakeNanos, BooleanSupplier until, boolean hasTurn) {
    member.wakeNanos = wakeNanos;
    member.until = until;
    member.wantsTurn = true;
    if (hasTurn) back.release();
    boolean wasInterrupted = false;
    while (!over) {
      try {
        member.go.acquire();
        break;
      } catch (InterruptedException interrupted) {
        wasInterrupted = true;
        member.wakeNanos = 0;
      }
    }
    if (over || member.isStopped) throw new Halt(Halt.Reason.OVER);
    if (wasInterrupted) Thread.currentThread().interrupt();
  }

  /** When the next thread can go on. */
  public long nextWakeNanos() {
    long next = Long.MAX_VALUE;
    for (Member member : order) if (isReady(member)) next = Math.min(next, member.wakeNanos);
    return next;
  }

  private static boolean isReady(Member member) {
    BooleanSupplier until = member.until;
    return member.wantsTurn && (until == null || until.getAsBoolean());
  }

  /** Whether a thread lives that would keep a real JVM from ending. */
  public boolean keepsProgramAlive() {
    return order.stream().anyMatch(member -> member.thread.isAlive() && !member.thread.isDaemon());
  }

  /** Finds the threads that have been started, and lets those that were started or woken reach their next guard. */
  @SuppressWarnings("deprecation") // The successor of `getId` came with JDK 19.
  public void gather() {
    Thread[] threads = new Thread[order.size() + 64];
    int count = owner.group.enumerate(threads);
    order = Arrays.stream(threads, 0, count)
      .filter(thread -> !GameThread.isWorker(thread))
      .sorted(Comparator.comparingLong(Thread::getId))
      .map(thread -> members.computeIfAbsent(thread, Member::new))
      .toList();
    if (members.size() > order.size()) members.keySet().removeIf(thread -> !thread.isAlive());
    for (Member member : order) {
      long startNanos = System.nanoTime();
      while (!member.wantsTurn && !member.isForeign && isOnItsWay(member.thread)) {
        long waitedNanos = System.nanoTime() - startNanos;
        member.isForeign = waitedNanos > SETTLE_NANOS;
        owner.step();
        if (waitedNanos < EAGER_NANOS) Thread.yield();
        else LockSupport.parkNanos(MS_NANOS);
      }
    }
  }

  /** A new thread may be held up for a moment in its first guard, by the lock that `gather` has just let go of. */
  private static boolean isOnItsWay(Thread thread) {
    Thread.State state = thread.getState();
    if (state != Thread.State.BLOCKED) return state == Thread.State.RUNNABLE;
    return Arrays.stream(thread.getStackTrace()).anyMatch(call -> call.getClassName().equals(Turns.class.getName()));
  }

  /** Gives the turn to the first thread that is due, and says whether there was one. */
  public boolean runOne() throws InterruptedException {
    for (Member member : order) {
      if (!isReady(member) || member.wakeNanos > clock.elapsedNanos()) continue;
      back.drainPermits();
      member.wantsTurn = member.isForeign = false;
      running = member;
      member.go.release();
      supervise(member);
      running = null;
      return true;
    }
    return false;
  }

  /** Returns when the thread gives up the turn, ends, or waits for something that isn't ours, such as a lock. */
  private void supervise(Member member) throws InterruptedException {
    Watchdog.Watch watch = null;
    for (int waitedMs = 1; !back.tryAcquire(1, TimeUnit.MILLISECONDS); waitedMs++) {
      Thread.State state = member.thread.getState();
      boolean hasTakenTurn = member.go.availablePermits() == 0 && !member.go.hasQueuedThreads();
      if (state == Thread.State.TERMINATED || (state != Thread.State.RUNNABLE && hasTakenTurn && !member.wantsTurn)) {
        if (state == Thread.State.TIMED_WAITING) World.current().gap("a wait on the real clock");
        return;
      }
      owner.step();
      if (waitedMs % Watchdog.LOOK_EVERY_MS != 0) continue;
      if (watch == null) watch = watchdog.watch(member.thread);
      if (watch.look(0) != Watchdog.Verdict.FINE) {
        Halt halt = owner.halt(Halt.Reason.STALLED);
        halt.setStackTrace(member.thread.getStackTrace());
        throw halt;
      }
    }
  }

  void end() {
    over = true;
    running = null;
    for (Member member : members.values()) {
      member.go.release();
      member.thread.interrupt();
    }
  }
}
