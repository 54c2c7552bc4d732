package playmark.hooks;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import playmark.world.World;

/** Makes a game's thread pools. An idle thread of a pool passes no guard, so only a shutdown ends it with the playthrough. */
public final class Pools {

  private Pools() {}

  public static ExecutorService newFixedThreadPool(int threads) {
    return owned(Executors.newFixedThreadPool(threads));
  }

  public static ExecutorService newSingleThreadExecutor() {
    return newFixedThreadPool(1);
  }

  /** It keeps no idle thread, which would wait on the real clock. */
  public static ExecutorService newCachedThreadPool() {
    return owned(new ThreadPoolExecutor(0, Integer.MAX_VALUE, 0, TimeUnit.SECONDS, new SynchronousQueue<>()));
  }

  private static ExecutorService owned(ExecutorService pool) {
    World.current().thread.pools.add(pool);
    return pool;
  }
}
