package playmark.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;

/** Plays a sample game when the driver is built, so that the JVM's cache holds the classes that a grading needs. */
final class Training {

  private Training() {}

  static void run(Main driver, String folder) throws IOException, InterruptedException {
    String source = Base64.getEncoder().encodeToString(Files.readAllBytes(Path.of(folder, "Sample.java")));
    for (String line : Files.readAllLines(Path.of(folder, "requests.jsonl"))) {
      Map<String, Object> reply = driver.answer(JsonParser.parse(line.replace("SAMPLE", source)));
      String json = JsonWriter.write(reply);
      if (json.contains("\"crashed\"") || json.contains("\"stopped\"")) {
        throw new IOException("The sample game failed: " + json);
      }
    }
  }
}
