package playmark.swing;

import java.awt.Button;
import java.awt.Canvas;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Cursor;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.HeadlessException;
import java.awt.Image;
import java.awt.Label;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuItem;
import java.awt.Panel;
import java.awt.Point;
import java.awt.PrintJob;
import java.awt.SystemTray;
import java.awt.TextArea;
import java.awt.TextField;
import java.awt.TrayIcon;
import java.awt.Window;
import java.awt.datatransfer.Clipboard;
import java.awt.font.TextAttribute;
import java.awt.im.InputMethodHighlight;
import java.awt.im.spi.InputMethodDescriptor;
import java.awt.image.ImageObserver;
import java.awt.image.ImageProducer;
import java.awt.peer.ButtonPeer;
import java.awt.peer.CanvasPeer;
import java.awt.peer.CheckboxPeer;
import java.awt.peer.ChoicePeer;
import java.awt.peer.DialogPeer;
import java.awt.peer.FramePeer;
import java.awt.peer.KeyboardFocusManagerPeer;
import java.awt.peer.LabelPeer;
import java.awt.peer.MenuBarPeer;
import java.awt.peer.MenuItemPeer;
import java.awt.peer.MenuPeer;
import java.awt.peer.MouseInfoPeer;
import java.awt.peer.PanelPeer;
import java.awt.peer.SystemTrayPeer;
import java.awt.peer.TextAreaPeer;
import java.awt.peer.TextFieldPeer;
import java.awt.peer.TrayIconPeer;
import java.awt.peer.WindowPeer;
import java.net.URL;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import playmark.toolkit.Inert;
import sun.awt.LightweightFrame;
import sun.awt.SunToolkit;
import sun.awt.datatransfer.DataTransferer;

/** AWT's toolkit for a desktop that has no screen. Swing and AWT themselves are the JDK's own. */
final class DeskToolkit extends SunToolkit {

  final EventQueue queue = new Events.Queue();

  @Override
  protected EventQueue getSystemEventQueueImpl() {
    return queue;
  }

  @Override
  public FramePeer createFrame(Frame target) {
    return Peer.of(FramePeer.class, target);
  }

  @Override
  public DialogPeer createDialog(Dialog target) {
    return Peer.of(DialogPeer.class, target);
  }

  @Override
  public WindowPeer createWindow(Window target) {
    return Peer.of(WindowPeer.class, target);
  }

  @Override
  public CanvasPeer createCanvas(Canvas target) {
    return Peer.of(CanvasPeer.class, target);
  }

  @Override
  public PanelPeer createPanel(Panel target) {
    return Peer.of(PanelPeer.class, target);
  }

  @Override
  public ButtonPeer createButton(Button target) {
    return Peer.of(ButtonPeer.class, target);
  }

  @Override
  public LabelPeer createLabel(Label target) {
    return Peer.of(LabelPeer.class, target);
  }

  @Override
  public TextFieldPeer createTextField(TextField target) {
    return Peer.of(TextFieldPeer.class, target);
  }

  @Override
  public TextAreaPeer createTextArea(TextArea target) {
    return Peer.of(TextAreaPeer.class, target);
  }

  @Override
  public CheckboxPeer createCheckbox(Checkbox target) {
    return Peer.of(CheckboxPeer.class, target);
  }

  @Override
  public ChoicePeer createChoice(Choice target) {
    return Peer.of(ChoicePeer.class, target);
  }

  @Override
  public MenuBarPeer createMenuBar(MenuBar target) {
    return Inert.of(MenuBarPeer.class, Map.of());
  }

  @Override
  public MenuPeer createMenu(Menu target) {
    return Inert.of(MenuPeer.class, Map.of());
  }

  @Override
  public MenuItemPeer createMenuItem(MenuItem target) {
    return Inert.of(MenuItemPeer.class, Map.of());
  }

  @Override
  public KeyboardFocusManagerPeer getKeyboardFocusManagerPeer() {
    return Inert.of(KeyboardFocusManagerPeer.class, Map.of());
  }

  @Override
  public MouseInfoPeer getMouseInfoPeer() {
    return new MouseInfoPeer() {
      @Override
      public int fillPointWithCoords(Point point) {
        point.setLocation(Desk.current().mouse.onScreen());
        return 0;
      }

      @Override
      public boolean isWindowUnderMouse(Window window) {
        return window.getBounds().contains(Desk.current().mouse.onScreen());
      }
    };
  }

  @Override
  public Image getImage(String file) {
    return Picture.orMissing(file);
  }

  @Override
  public Image getImage(URL url) {
    return Picture.orMissing(url);
  }

  @Override
  public Image createImage(String file) {
    return Picture.orMissing(file);
  }

  @Override
  public Image createImage(URL url) {
    return Picture.orMissing(url);
  }

  @Override
  public Image createImage(byte[] bytes, int start, int length) {
    Picture picture = Picture.of(Arrays.copyOfRange(bytes, start, start + length), "image", "image");
    return picture == null ? Picture.MISSING : picture;
  }

  @Override
  public Image createImage(ImageProducer producer) {
    return Picture.of(producer);
  }

  @Override
  public int checkImage(Image image, int width, int height, ImageObserver observer) {
    return image == Picture.MISSING ? ImageObserver.ERROR : super.checkImage(image, width, height, observer);
  }

  @Override
  public Dimension getScreenSize() {
    return Monitor.BOUNDS.getSize();
  }

  @Override
  public int getScreenResolution() {
    return 96;
  }

  @Override
  public Cursor createCustomCursor(Image image, Point hotSpot, String name) {
    return Cursor.getDefaultCursor();
  }

  @Override
  public boolean isFrameStateSupported(int state) {
    return true;
  }

  @Override
  public Clipboard getSystemClipboard() {
    return new Clipboard("System");
  }

  @Override
  public void beep() {}

  @Override
  public void sync() {}

  @Override
  public void grab(Window window) {}

  @Override
  public void ungrab(Window window) {}

  @Override
  protected boolean syncNativeQueue(long timeout) {
    return false;
  }

  @Override
  public boolean isTraySupported() {
    return false;
  }

  @Override
  public boolean isDesktopSupported() {
    return false;
  }

  @Override
  public boolean isTaskbarSupported() {
    return false;
  }

  @Override
  public InputMethodDescriptor getInputMethodAdapterDescriptor() {
    return null;
  }

  @Override
  public DataTransferer getDataTransferer() {
    return null;
  }

  @Override
  public Map<TextAttribute, ?> mapInputMethodHighlight(InputMethodHighlight highlight) {
    return null;
  }

  @Override
  public PrintJob getPrintJob(Frame frame, String title, Properties properties) {
    return null;
  }

  @Override
  public FramePeer createLightweightFrame(LightweightFrame target) {
    throw new HeadlessException();
  }

  @Override
  public TrayIconPeer createTrayIcon(TrayIcon target) {
    throw new HeadlessException();
  }

  @Override
  public SystemTrayPeer createSystemTray(SystemTray target) {
    throw new HeadlessException();
  }
}
