package javafx.scene.media;

import java.util.Objects;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.util.Duration;

/** A silent stand-in: the real class needs codecs and a sound card. Its media never end. */
public final class MediaPlayer {
  public enum Status { UNKNOWN, READY, PAUSED, PLAYING, STOPPED, STALLED, HALTED, DISPOSED }

  private final Media media;
  private final DoubleProperty volume = new SimpleDoubleProperty(1);
  private Status status = Status.READY;
  private boolean mute;

  public MediaPlayer(Media media) { this.media = Objects.requireNonNull(media, "media == null!"); }

  public Media getMedia() { return media; }
  public Status getStatus() { return status; }
  public void play() { status = Status.PLAYING; }
  public void pause() { status = Status.PAUSED; }
  public void stop() { status = Status.STOPPED; }
  public void dispose() { status = Status.DISPOSED; }
  public void setAutoPlay(boolean plays) { if (plays) play(); }
  public DoubleProperty volumeProperty() { return volume; }
  public double getVolume() { return volume.get(); }
  public void setVolume(double value) { volume.set(value); }
  public boolean isMute() { return mute; }
  public void setMute(boolean value) { mute = value; }
  public Duration getCurrentTime() { return Duration.ZERO; }
  public void seek(Duration time) {}
  public void setStartTime(Duration time) {}
  public void setStopTime(Duration time) {}
  public void setRate(double rate) {}
  public void setCycleCount(int count) {}
  public void setOnReady(Runnable handler) { if (handler != null) Platform.runLater(handler); }
  public void setOnEndOfMedia(Runnable handler) {}
  public void setOnError(Runnable handler) {}
}
