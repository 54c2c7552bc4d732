package playmark.swing;

import java.util.Optional;
import playmark.scene.Drawn;
import playmark.scene.Ink;

/** Some games fill a box line by line. Each such line is joined to the paint before it, so that they show as the box. */
final class Hatching {

  private Hatching() {}

  /** The box that `before` and a line make, if one statement drew both and the line lies right along it. */
  static Optional<Drawn> join(Drawn before, Drawn line) {
    if (!line.form().equals("line") || line.points().length != 4 || before.points().length != 4) return Optional.empty();
    boolean isSameStatement =
      before.owner() instanceof Drawn.Site one && line.owner() instanceof Drawn.Site other && one.position() == other.position();
    if (!isSameStatement || before.color() != line.color()) return Optional.empty();
    float[] box = before.points();
    float[] ends = line.points();
    boolean isNextRow = ends[1] == ends[3] && ends[0] == box[0] && ends[2] == box[2] && ends[1] == box[3] + 1;
    boolean isNextColumn = ends[0] == ends[2] && ends[1] == box[1] && ends[3] == box[3] && ends[0] == box[2] + 1;
    if (!isNextRow && !isNextColumn) return Optional.empty();
    float[] corners = { box[0], box[1], ends[2], ends[3] };
    return Optional.of(new Drawn("rectangle", corners, line.color(), Ink.NONE, 0, line.opacity(), null, null, before.owner()));
  }
}
