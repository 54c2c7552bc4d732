import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Application;
import javafx.scene.image.PixelReader;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.robot.Robot;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Runs the tour on the real toolkit, presses its keys through X, and prints every tenth pixel. */
public final class Referee {

  private Referee() {}

  public static void main(String[] args) {
    Application.launch(Watched.class);
  }

  public static final class Watched extends Tour {

    @Override
    void ready(Stage stage) {
      stage.getScene().addEventHandler(KeyEvent.KEY_RELEASED, event -> {
        if (event.getCode() == KeyCode.W) {
          new Timeline(
            new KeyFrame(Duration.millis(1)),
            new KeyFrame(Duration.millis(200), later -> finish(stage))
          ).play();
        }
      });
      Robot robot = new Robot();
      robot.mouseMove(stage.getX() + 20, stage.getY() + 20);
      robot.keyType(KeyCode.LEFT);
      robot.keyType(KeyCode.W);
    }

    private void finish(Stage stage) {
      PixelReader pixels = stage.getScene().snapshot(null).getPixelReader();
      for (int y = 5; y < 200; y += 10) {
        for (int x = 5; x < 240; x += 10) {
          System.out.printf("pixel %d %d %06x%n", x, y, pixels.getArgb(x, y) & 0xffffff);
        }
      }
      Runtime.getRuntime().halt(0);
    }
  }
}
