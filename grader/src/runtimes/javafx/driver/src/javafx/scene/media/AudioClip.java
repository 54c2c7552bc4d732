package javafx.scene.media;

/** A silent stand-in: the real class needs codecs and a sound card. */
public final class AudioClip {
  private final Media media;
  private double volume = 1;

  public AudioClip(String source) { media = new Media(source); }

  public String getSource() { return media.getSource(); }
  public double getVolume() { return volume; }
  public void setVolume(double value) { volume = value; }
  public void setRate(double rate) {}
  public void setBalance(double balance) {}
  public void setCycleCount(int count) {}
  public void play() {}
  public void play(double volume) {}
  public void stop() {}
  public boolean isPlaying() { return false; }
}
