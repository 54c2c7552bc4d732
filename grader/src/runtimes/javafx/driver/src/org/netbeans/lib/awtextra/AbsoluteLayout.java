package org.netbeans.lib.awtextra;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.LayoutManager2;
import java.awt.Rectangle;
import java.util.IdentityHashMap;
import java.util.Map;

/** Stands in for the layout of NetBeans' form editor, whose library comes with the editor and is seldom handed in. */
public class AbsoluteLayout implements LayoutManager2 {

  private final Map<Component, AbsoluteConstraints> places = new IdentityHashMap<>();

  public AbsoluteLayout() {}

  @Override
  public void addLayoutComponent(Component component, Object constraints) {
    if (!(constraints instanceof AbsoluteConstraints place)) throw new IllegalArgumentException();
    places.put(component, place);
  }

  @Override
  public void addLayoutComponent(String name, Component component) {
    throw new IllegalArgumentException();
  }

  @Override
  public void removeLayoutComponent(Component component) {
    places.remove(component);
  }

  private Rectangle boundsOf(Component component) {
    AbsoluteConstraints place = places.getOrDefault(component, new AbsoluteConstraints(0, 0));
    Dimension preferred = component.getPreferredSize();
    int width = place.width == -1 ? preferred.width : place.width;
    return new Rectangle(place.x, place.y, width, place.height == -1 ? preferred.height : place.height);
  }

  @Override
  public void layoutContainer(Container parent) {
    for (Component child : parent.getComponents()) child.setBounds(boundsOf(child));
  }

  @Override
  public Dimension preferredLayoutSize(Container parent) {
    Dimension size = new Dimension();
    for (Component child : parent.getComponents()) {
      Rectangle box = boundsOf(child);
      size.setSize(Math.max(size.width, box.x + box.width), Math.max(size.height, box.y + box.height));
    }
    return size;
  }

  @Override
  public Dimension minimumLayoutSize(Container parent) {
    return preferredLayoutSize(parent);
  }

  @Override
  public Dimension maximumLayoutSize(Container parent) {
    return new Dimension(Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  @Override
  public float getLayoutAlignmentX(Container parent) {
    return 0;
  }

  @Override
  public float getLayoutAlignmentY(Container parent) {
    return 0;
  }

  @Override
  public void invalidateLayout(Container parent) {}
}
