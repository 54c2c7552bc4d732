package javazoom.jl.decoder;

public final class JavaLayerException extends Exception {

  private static final long serialVersionUID = 1;

  private JavaLayerException() {}
}
