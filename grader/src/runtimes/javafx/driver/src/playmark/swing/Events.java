package playmark.swing;

import java.awt.AWTEvent;
import java.awt.EventQueue;
import java.awt.SecondaryLoop;
import java.awt.Toolkit;
import java.awt.event.InvocationEvent;
import java.awt.event.PaintEvent;
import java.awt.peer.ComponentPeer;
import java.lang.reflect.InvocationTargetException;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import playmark.world.World;
import sun.awt.AWTAccessor;
import sun.awt.FwDispatcher;
import sun.awt.SunToolkit;

/**
 * One playthrough's timers and events. AWT's own event thread never starts: the driver's worker is the event thread.
 */
public final class Events {

  /** No real timer is quicker, and one of 0 ms would bring time to a halt. */
  private static final long SHORTEST_NANOS = 1_000_000;
  private static final int MAX_WAKING_LOOKS = 5000;
  private static volatile Events current;

  public record Alarm(long dueNanos, long order, Runnable work) {}

  private final World world;
  private final PriorityQueue<Alarm> alarms = new PriorityQueue<>(
    Comparator.comparingLong(Alarm::dueNanos).thenComparingLong(Alarm::order)
  );
  private long count;

  private Events(World world) {
    this.world = world;
  }

  public static Events begin(World world) {
    collectPosted();
    current = new Events(world);
    return current;
  }

  /** Takes in what AWT's own components have posted. Outside a playthrough's threads, that drops it. */
  public static void collectPosted() {
    SunToolkit.flushPendingEvents();
  }

  public static Events current() {
    return current;
  }

  public synchronized Alarm schedule(long delayNanos, Runnable work) {
    Alarm alarm = new Alarm(world.clock.elapsedNanos() + Math.max(delayNanos, SHORTEST_NANOS), count++, work);
    alarms.add(alarm);
    return alarm;
  }

  public synchronized void cancel(Alarm alarm) {
    if (alarm != null) alarms.remove(alarm);
  }

  public synchronized long nextDueNanos() {
    return alarms.isEmpty() ? Long.MAX_VALUE : alarms.peek().dueNanos();
  }

  /** The work of the next timer, if that is due. */
  public synchronized Runnable takeDue() {
    return nextDueNanos() <= world.clock.elapsedNanos() ? alarms.remove().work() : null;
  }

  public void runAndWait(Runnable work) throws InvocationTargetException {
    if (world.thread.isCurrent()) throw new Error("Cannot call invokeAndWait from the event dispatcher thread");
    InvocationEvent event = new InvocationEvent(Toolkit.getDefaultToolkit(), work, (Object) null, true);
    Toolkit.getDefaultToolkit().getSystemEventQueue().postEvent(event);
    world.thread.turns.waitUntil(event::isDispatched);
    if (event.getThrowable() instanceof Error error) throw error;
    if (event.getThrowable() != null) throw new InvocationTargetException(event.getThrowable());
  }

  /**
   * Passes what AWT posts on to the playthrough. What the JDK's own threads post comes by the real clock, and is
   * dropped.
   */
  static final class Queue extends EventQueue {

    @Override
    public void postEvent(AWTEvent event) {
      World world = World.current();
      if (world == null || !(world.thread.isCurrent() || world.thread.isGamesOwn())) return;
      if (event instanceof PaintEvent paint) {
        ComponentPeer peer = AWTAccessor.getComponentAccessor().getPeer(paint.getComponent());
        if (peer != null) peer.coalescePaintEvent(paint);
      }
      Thread poster = Thread.currentThread();
      world.events.add(() -> {
        boolean isAwaited = event instanceof InvocationEvent && poster.getState() == Thread.State.WAITING;
        dispatchEvent(event);
        if (isAwaited) letWake(poster);
      });
    }

    /**
     * AWT's own `invokeAndWait`, as in closing a dialog, wakes its thread through a lock. Game time must not go on
     * before the system has let that thread run.
     */
    private static void letWake(Thread poster) {
      for (int looks = 0; looks < MAX_WAKING_LOOKS && poster.getState() == Thread.State.BLOCKED; looks++) {
        World.current().thread.step();
        LockSupport.parkNanos(SHORTEST_NANOS);
      }
    }
  }

  /** What a modal dialog waits in. */
  private static final class Wait implements SecondaryLoop {

    private final World world = World.current();
    private final AtomicBoolean isOver = new AtomicBoolean();

    @Override
    public boolean enter() {
      if (isOver.get()) return false;
      if (world.thread.isCurrent()) world.thread.park(this);
      else world.thread.turns.waitUntil(isOver::get);
      return true;
    }

    @Override
    public boolean exit() {
      world.thread.release(this, null);
      return !isOver.getAndSet(true);
    }
  }

  /** Tells AWT which thread is the event thread. */
  static final class Dispatcher implements FwDispatcher {

    @Override
    public boolean isDispatchThread() {
      return World.current() == null || World.current().thread.isCurrent();
    }

    @Override
    public void scheduleDispatch(Runnable work) {
      World.current().events.add(work);
    }

    @Override
    public SecondaryLoop createSecondaryLoop() {
      return new Wait();
    }
  }
}
