import java.io.ByteArrayInputStream;
import java.util.Base64;
import javafx.animation.AnimationTimer;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.animation.TranslateTransition;
import javafx.application.Application;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.ArcType;
import javafx.scene.shape.Circle;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Prints and paints what must come out the same on the real toolkit and on the stand-in. */
public class Tour extends Application {

  private static final String FOUR_BY_TWO_GIF = "R0lGODlhBAACAPAAAP8AAAAAACH5BAAAAAAALAAAAAAEAAIAAAIDhG8FADs=";
  private int keys;

  @Override
  public void start(Stage stage) {
    Canvas canvas = new Canvas(200, 160);
    canvas.setFocusTraversable(true);
    canvas.addEventHandler(KeyEvent.ANY, event -> {
      System.out.println(event.getEventType() + " " + event.getCode());
      if (event.getEventType() == KeyEvent.KEY_PRESSED) keys++;
    });
    Circle ball = new Circle(20, Color.ORANGE);
    Image image = new Image(new ByteArrayInputStream(Base64.getDecoder().decode(FOUR_BY_TWO_GIF)), 8, 0, true, false);
    ImageView view = new ImageView(image);
    StackPane.setAlignment(view, Pos.BOTTOM_RIGHT);
    stage.setScene(new Scene(new StackPane(canvas, ball, view), 240, 200, Color.NAVY));
    stage.show();
    System.out.println("broken image " + new Image(new ByteArrayInputStream(new byte[30])).isError());

    TranslateTransition slide = new TranslateTransition(Duration.millis(100), ball);
    slide.setByX(70);
    slide.setOnFinished(done ->
      new Timeline(
        new KeyFrame(Duration.millis(50), later -> {
          System.out.println("ball " + ball.getBoundsInParent().getMinX() + " canvas " + canvas.getLayoutX());
          System.out.println("image " + view.getLayoutX() + " " + image.getHeight() + " focus " + canvas.isFocused());
          ready(stage);
        })
      ).play()
    );
    slide.play();
    new AnimationTimer() {
      @Override
      public void handle(long now) {
        paint(canvas.getGraphicsContext2D());
      }
    }.start();
  }

  void ready(Stage stage) {}

  private void paint(GraphicsContext gc) {
    gc.setFill(Color.BLACK);
    gc.fillRect(0, 0, 200, 160);
    gc.setFill(Color.GREEN);
    gc.fillRect(10, 10, 40 * keys, 30);
    gc.save();
    gc.translate(50, 100);
    gc.rotate(90);
    gc.setFill(Color.YELLOW);
    gc.fillArc(-35, -35, 70, 70, 45, 270, ArcType.ROUND);
    gc.restore();
    gc.fillPolygon(new double[] { 100, 190, 190 }, new double[] { 150, 150, 110 }, 3);
    gc.setGlobalAlpha(0.5);
    gc.setFill(Color.RED);
    gc.fillOval(130, 5, 60, 40);
    gc.setGlobalAlpha(1);
  }
}
