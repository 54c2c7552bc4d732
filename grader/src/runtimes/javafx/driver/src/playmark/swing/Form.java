package playmark.swing;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.text.JTextComponent;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import playmark.world.World;

/** Builds the components of an IntelliJ `.form` file, and puts them into the fields of the object that it belongs to. */
public final class Form {

  private static final Pattern BOUND_CLASS = Pattern.compile("bind-to-class=\"(?:[^\"]*\\.)?([^\".]+)\"");
  /** By the simple name of the class that each is bound to. */
  private static final Map<String, String> TEXTS = new HashMap<>();
  /** The bits of a size policy, and the values of `fill`. */
  private static final int CAN_GROW = 2;
  private static final int WANTS_TO_GROW = 4;
  private static final int[] FILLS = {
    GridBagConstraints.NONE,
    GridBagConstraints.HORIZONTAL,
    GridBagConstraints.VERTICAL,
    GridBagConstraints.BOTH,
  };

  private final Object owner;
  private Class<?> type;

  private Form(Object owner, String className) {
    this.owner = owner;
    type = owner.getClass();
    while (!type.getSimpleName().equals(className)) type = type.getSuperclass();
  }

  /** NetBeans' files of the same ending are bound to no class, and their code is in the source. */
  public static void register(String text) {
    Matcher bound = BOUND_CLASS.matcher(text);
    if (bound.find()) TEXTS.put(bound.group(1), text.substring(text.indexOf('<')));
  }

  public static boolean exists(String className) {
    return TEXTS.containsKey(className);
  }

  public static void setUp(Object owner, String className) {
    String text = TEXTS.get(className);
    try {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      Element root = parsers.newDocumentBuilder().parse(new InputSource(new StringReader(text))).getDocumentElement();
      Form form = new Form(owner, className);
      if (text.contains("custom-create=\"true\"")) form.createOwnComponents();
      for (Element panel : childrenOf(root)) if (panel.getTagName().equals("grid")) form.build(panel);
    } catch (ReflectiveOperationException | ParserConfigurationException | SAXException | IOException | RuntimeException unread) {
      World.current().gap("a part of the IntelliJ form of " + className);
    }
  }

  private void createOwnComponents() throws ReflectiveOperationException {
    Method method = type.getDeclaredMethod("createUIComponents");
    method.setAccessible(true);
    method.invoke(owner);
  }

  private JComponent build(Element element) throws ReflectiveOperationException {
    JComponent component = create(element);
    for (Element property : childrenOf(find(element, "properties"))) set(component, property);
    Dimension size = sizeOf(find(element, "constraints", "grid", "preferred-size"), component);
    if (size != null) component.setPreferredSize(size);
    List<Element> children = childrenOf(find(element, "children"));
    String layout = element.getAttribute("layout-manager");
    if (!children.isEmpty()) component.setLayout(
      switch (layout) {
        case "BorderLayout" -> new BorderLayout();
        case "CardLayout" -> new CardLayout();
        case "FlowLayout" -> new FlowLayout();
        default -> new GridBagLayout();
      }
    );
    for (Element child : children) component.add(build(child), constraintsOf(child, layout));
    return component;
  }

  /** A spacer or a scroll pane is a plain panel. */
  private JComponent create(Element element) throws ReflectiveOperationException {
    Field field = element.hasAttribute("binding") ? type.getDeclaredField(element.getAttribute("binding")) : null;
    if (field != null) field.setAccessible(true);
    if (field != null && element.hasAttribute("custom-create")) return (JComponent) field.get(owner);
    JComponent component = element.getTagName().equals("component")
      ? (JComponent) type.getClassLoader().loadClass(element.getAttribute("class")).getConstructor().newInstance()
      : new JPanel();
    if (element.getTagName().endsWith("spacer")) component.setOpaque(false);
    if (field != null) field.set(owner, component);
    return component;
  }

  private static void set(JComponent component, Element property) {
    String value = property.getAttribute("value");
    switch (property.getTagName()) {
      case "text" -> setText(component, value);
      case "enabled" -> component.setEnabled(Boolean.parseBoolean(value));
      case "visible" -> component.setVisible(Boolean.parseBoolean(value));
      case "focusable" -> component.setFocusable(Boolean.parseBoolean(value));
      case "background" -> component.setBackground(new Color(numberOf(property, "color", -1)));
      case "foreground" -> component.setForeground(new Color(numberOf(property, "color", 0)));
      case "font" -> component.setFont(new Font(Font.DIALOG, Font.PLAIN, numberOf(property, "size", 12)));
      case "preferredSize" -> component.setPreferredSize(sizeOf(property, component));
      default -> {}
    }
  }

  private static void setText(JComponent component, String text) {
    if (component instanceof AbstractButton button) button.setText(text);
    else if (component instanceof JLabel label) label.setText(text);
    else if (component instanceof JTextComponent field) field.setText(text);
  }

  /** A side of -1 is left to the component. */
  private static Dimension sizeOf(Element size, JComponent component) {
    if (size == null) return null;
    Dimension own = component.getPreferredSize();
    int width = numberOf(size, "width", -1);
    int height = numberOf(size, "height", -1);
    return new Dimension(width < 0 ? own.width : width, height < 0 ? own.height : height);
  }

  private static Object constraintsOf(Element child, String layout) {
    if (layout.equals("BorderLayout")) return find(child, "constraints").getAttribute("border-constraint");
    if (layout.equals("CardLayout")) return find(child, "constraints", "card").getAttribute("name");
    Element grid = find(child, "constraints", "grid");
    if (grid == null) return null;
    GridBagConstraints cell = new GridBagConstraints();
    cell.gridx = numberOf(grid, "column", 0);
    cell.gridy = numberOf(grid, "row", 0);
    cell.gridwidth = numberOf(grid, "col-span", 1);
    cell.gridheight = numberOf(grid, "row-span", 1);
    cell.weightx = weightOf(numberOf(grid, "hsize-policy", 0));
    cell.weighty = weightOf(numberOf(grid, "vsize-policy", 0));
    cell.fill = FILLS[numberOf(grid, "fill", 0)];
    return cell;
  }

  private static double weightOf(int policy) {
    if ((policy & WANTS_TO_GROW) != 0) return 1;
    return (policy & CAN_GROW) != 0 ? 0.01 : 0;
  }

  private static int numberOf(Element element, String name, int usual) {
    return element.hasAttribute(name) ? Integer.parseInt(element.getAttribute(name)) : usual;
  }

  /** The element at the end of a path of tags, or null. */
  private static Element find(Element from, String... path) {
    Element found = from;
    for (String tag : path) {
      found = childrenOf(found).stream().filter(child -> child.getTagName().equals(tag)).findFirst().orElse(null);
    }
    return found;
  }

  private static List<Element> childrenOf(Element parent) {
    List<Element> children = new ArrayList<>();
    for (Node node = parent == null ? null : parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) children.add(child);
    }
    return children;
  }
}
