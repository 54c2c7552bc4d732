package playmark.driver;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import playmark.world.GameThread;

/** The game's System.in, out and err. Output past the limit is dropped: a forgotten debug print costs no points. */
final class Console {

  private static final int MAX_BYTES_PER_CHANGE = 65_536;

  private final GameThread thread;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private long room;
  /** One of the game's own threads waits for a line. */
  private volatile boolean hasReader;
  private volatile String typed;

  Console(GameThread thread, long limitBytes) {
    this.thread = thread;
    this.room = limitBytes;
    PrintStream out = new PrintStream(new Output(), true, StandardCharsets.UTF_8);
    System.setOut(out);
    System.setErr(out);
    System.setIn(new Input());
  }

  String takeOutput() {
    synchronized (printed) {
      String text = printed.toString(StandardCharsets.UTF_8);
      printed.reset();
      return text;
    }
  }

  boolean isWaiting() {
    return hasReader || thread.isParkedOn(this);
  }

  void answer(String line) {
    typed = line;
    hasReader = false;
    thread.release(this, line);
  }

  private Object awaitLine() {
    if (thread.isCurrent()) return thread.park(this);
    if (thread.turns == null) return null;
    hasReader = true;
    thread.turns.waitUntil(() -> !hasReader);
    return typed;
  }

  private final class Output extends OutputStream {

    @Override
    public void write(int value) {
      write(new byte[] { (byte) value }, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      if (thread.turns != null) thread.turns.notePrinting();
      synchronized (printed) {
        int kept = (int) Math.min(length, Math.min(room, MAX_BYTES_PER_CHANGE - printed.size()));
        printed.write(bytes, start, kept);
        room -= kept;
      }
    }
  }

  private final class Input extends InputStream {

    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

    @Override
    public int read() {
      return filled().read();
    }

    @Override
    public int read(byte[] bytes, int start, int length) {
      return filled().read(bytes, start, length);
    }

    private ByteArrayInputStream filled() {
      if (line.available() == 0 && awaitLine() instanceof String text) {
        line = new ByteArrayInputStream((text + "\n").getBytes(StandardCharsets.UTF_8));
      }
      return line;
    }
  }
}
