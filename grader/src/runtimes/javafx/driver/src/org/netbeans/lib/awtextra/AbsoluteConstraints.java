package org.netbeans.lib.awtextra;

/** Where {@link AbsoluteLayout} puts a component. A size of -1 stands for the one that the component prefers. */
public class AbsoluteConstraints {

  public final int x;
  public final int y;
  public final int width;
  public final int height;

  public AbsoluteConstraints(int x, int y) {
    this(x, y, -1, -1);
  }

  public AbsoluteConstraints(int x, int y, int width, int height) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }
}
