package playmark.hooks;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import playmark.swing.Events;

/** Takes the place of `javax.swing.Timer`, on game time. */
public class SwingTimer {

  /** Windows ticks about every 16 ms and macOS every 1 ms, so a game that asks for less than this may mean either pace. */
  private static final int SHORTEST_REPEAT_MS = 4;

  private final List<ActionListener> listeners = new CopyOnWriteArrayList<>();
  private int delay;
  private int initialDelay;
  private boolean repeats = true;
  private boolean coalesces = true;
  private String command;
  private Events.Alarm alarm;
  /** A listener has not yet returned, as when it waits in a dialog. The ticks of that time are dropped. */
  private boolean isFiring;

  public SwingTimer(int delay, ActionListener listener) {
    this.delay = initialDelay = delay;
    if (listener != null) listeners.add(listener);
  }

  private void fire() {
    alarm = repeats ? Events.current().schedule(Math.max(delay, SHORTEST_REPEAT_MS) * 1_000_000L, this::fire) : null;
    if (isFiring) return;
    isFiring = true;
    try {
      fireActionPerformed(new ActionEvent(this, 0, command, Time.currentTimeMillis(), 0));
    } finally {
      isFiring = false;
    }
  }

  protected void fireActionPerformed(ActionEvent event) {
    for (int at = listeners.size() - 1; at >= 0; at--) listeners.get(at).actionPerformed(event);
  }

  public void start() {
    if (alarm == null) alarm = Events.current().schedule(initialDelay * 1_000_000L, this::fire);
  }

  public void stop() {
    Events.current().cancel(alarm);
    alarm = null;
    isFiring = false;
  }

  public void restart() {
    stop();
    start();
  }

  public boolean isRunning() {
    return alarm != null;
  }

  public void addActionListener(ActionListener listener) {
    if (listener != null) listeners.add(listener);
  }

  public void removeActionListener(ActionListener listener) {
    listeners.remove(listener);
  }

  public ActionListener[] getActionListeners() {
    return listeners.toArray(new ActionListener[0]);
  }

  public void setDelay(int ms) {
    if (ms < 0) throw new IllegalArgumentException("Invalid delay: " + ms);
    delay = ms;
  }

  public int getDelay() {
    return delay;
  }

  public void setInitialDelay(int ms) {
    initialDelay = ms;
  }

  public int getInitialDelay() {
    return initialDelay;
  }

  public void setRepeats(boolean flag) {
    repeats = flag;
  }

  public boolean isRepeats() {
    return repeats;
  }

  public void setCoalesce(boolean flag) {
    coalesces = flag;
  }

  public boolean isCoalesce() {
    return coalesces;
  }

  public void setActionCommand(String name) {
    command = name;
  }

  public String getActionCommand() {
    return command;
  }
}
