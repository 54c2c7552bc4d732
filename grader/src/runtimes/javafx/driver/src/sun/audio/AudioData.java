package sun.audio;

public final class AudioData {

  AudioData() {}
}
