package playmark.world;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What one playthrough's code sees of its surroundings: time, luck, the event queue and the thread that it runs on. */
public final class World {

  private static final int MAX_GAPS = 20;
  private static final int MAX_GAP_CHARS = 1000;
  private static volatile World current;

  public final Clock clock = new Clock();
  public final Luck luck;
  public final GameThread thread;
  public final Queue<Runnable> events = new ConcurrentLinkedQueue<>();
  public int objectsMade;
  public volatile boolean exitRequested;
  public volatile boolean exitsWithLastWindow = true;
  private final Set<String> gaps = new LinkedHashSet<>();

  private World(long seed, GameThread thread) {
    this.luck = new Luck(seed);
    this.thread = thread;
  }

  public static World begin(long seed, GameThread thread) {
    current = new World(seed, thread);
    return current;
  }

  public static World current() {
    return current;
  }

  /** Notes something that the grader can't reproduce, so that a fault seen after it is not blamed on the student. */
  public void gap(String what) {
    doubt(describeGap(what));
  }

  /** The same, in a whole sentence. */
  public synchronized void doubt(String sentence) {
    if (gaps.size() < MAX_GAPS) gaps.add(sentence.substring(0, Math.min(sentence.length(), MAX_GAP_CHARS)));
  }

  /** The game may catch the error or get none, and then only lacks what it would have shown. */
  public void lacksPicture() {
    doubt("The game asks for a picture that wasn't handed in, and that its author's computer may have.");
  }

  public static String describeGap(String what) {
    return "The game uses " + what + ", which the grader can't reproduce.";
  }

  public synchronized List<String> gaps() {
    return List.copyOf(gaps);
  }
}
