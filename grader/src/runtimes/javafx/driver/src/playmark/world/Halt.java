package playmark.world;

/** Thrown through the game's code to end it. The guards throw it again and again, so catching it gains nothing. */
public final class Halt extends Error {

  private static final long serialVersionUID = 1;

  public enum Reason {
    STALLED,
    EXITED,
    OVER,
  }

  public final Reason reason;

  public Halt(Reason reason) {
    super(reason.name());
    this.reason = reason;
  }
}
