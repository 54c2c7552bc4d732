package playmark.hooks;

import java.awt.EventQueue;
import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import javax.swing.SwingWorker.StateValue;
import playmark.world.GameThread;
import playmark.world.World;

/**
 * Takes the place of `javax.swing.SwingWorker`, whose pool would outlive a playthrough and whose news reaches the event
 * thread by the real clock. Here the work is one more thread of the game's.
 */
@SuppressWarnings("this-escape") // Its parts only keep the reference.
public abstract class BackgroundWorker<T, V> implements RunnableFuture<T> {

  private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
  private final FutureTask<T> task = new FutureTask<>(this::work) {
    @Override
    protected void done() {
      EventQueue.invokeLater(BackgroundWorker.this::done);
      firePropertyChange("state", StateValue.STARTED, StateValue.DONE);
    }
  };
  private volatile boolean hasStarted;
  private volatile int progress;

  protected abstract T doInBackground() throws Exception;

  protected void process(List<V> chunks) {}

  protected void done() {}

  private T work() throws Exception {
    hasStarted = true;
    firePropertyChange("state", StateValue.PENDING, StateValue.STARTED);
    return doInBackground();
  }

  public final void execute() {
    Thread thread = new Thread(this, "SwingWorker");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public final void run() {
    GameThread.guard();
    task.run();
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // The list only reads the array.
  protected final void publish(V... chunks) {
    EventQueue.invokeLater(() -> process(Arrays.asList(chunks)));
  }

  @Override
  public final T get() throws InterruptedException, ExecutionException {
    GameThread thread = World.current().thread;
    // The event thread would wait for ever for a thread that can't get the turn, so it does the work itself.
    if (thread.isCurrent()) task.run();
    else thread.turns.waitUntil(task::isDone);
    return task.get();
  }

  @Override
  public final T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException {
    return get();
  }

  @Override
  public final boolean cancel(boolean interrupts) {
    return task.cancel(interrupts);
  }

  @Override
  public final boolean isCancelled() {
    return task.isCancelled();
  }

  @Override
  public final boolean isDone() {
    return task.isDone();
  }

  public final StateValue getState() {
    if (isDone()) return StateValue.DONE;
    return hasStarted ? StateValue.STARTED : StateValue.PENDING;
  }

  public final int getProgress() {
    return progress;
  }

  protected final void setProgress(int percent) {
    firePropertyChange("progress", progress, percent);
    progress = percent;
  }

  public final void addPropertyChangeListener(PropertyChangeListener listener) {
    changes.addPropertyChangeListener(listener);
  }

  public final void removePropertyChangeListener(PropertyChangeListener listener) {
    changes.removePropertyChangeListener(listener);
  }

  public final void firePropertyChange(String name, Object before, Object after) {
    EventQueue.invokeLater(() -> changes.firePropertyChange(name, before, after));
  }
}
