package playmark.hooks;

import java.security.SecureRandom;
import java.util.Random;

/** What `new Random()` gives: the playthrough's own luck, until the game sets a seed itself. */
public final class SeededRandom extends Random {

  private static final long serialVersionUID = 1;
  private Random source = Hooks.luck();

  public SeededRandom(Random ignored) {}

  @Override
  public synchronized void setSeed(long seed) {
    source = new Random(seed);
  }

  @Override
  protected int next(int bits) {
    return source.nextInt() >>> (Integer.SIZE - bits);
  }

  @Override
  public double nextDouble() {
    return source.nextDouble();
  }

  @Override
  public int nextInt(int bound) {
    return source.nextInt(bound);
  }

  @Override
  public int nextInt(int origin, int bound) {
    return source.nextInt(origin, bound);
  }

  @Override
  public boolean nextBoolean() {
    return source.nextBoolean();
  }

  /** Takes the place of `SecureRandom`, all of whose numbers are made from `nextBytes`. */
  public static final class Secure extends SecureRandom {

    private static final long serialVersionUID = 1;

    public Secure() {}

    @Override
    public void nextBytes(byte[] bytes) {
      Hooks.luck().nextBytes(bytes);
    }
  }
}
