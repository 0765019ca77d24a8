package dev.settle.placer.cluster;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster.Device;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads a cluster in JSON, token by token so that each message can give its line. */
public final class ClusterJson {
  private static final int VERSION = 1;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final Path file;
  private final JsonParser json;
  private final ClusterBuilder builder = new ClusterBuilder();
  private final List<Map.Entry<String, LinkOverride>> links = new ArrayList<>();

  private ClusterJson(Path file, JsonParser json) {
    this.file = file;
    this.json = json;
  }

  public static ClusterBuilder parse(Path file, String text) {
    try (JsonParser json = JSON.createParser(text)) {
      return new ClusterJson(file, json).cluster();
    } catch (JsonProcessingException bad) {
      String line = bad.getLocation() == null ? "" : ":" + bad.getLocation().getLineNr();
      String problem = bad.getOriginalMessage().replaceAll(" \\([^(]*\\[Source: .*", "");
      throw new InputException(file + line, "malformed JSON: " + problem, bad);
    } catch (IOException failure) {
      throw new InputException(file, InputFiles.reason(failure), failure);
    }
  }

  private ClusterBuilder cluster() throws IOException {
    json.nextToken();
    expect(JsonToken.START_OBJECT, "an object with \"version\" and \"devices\"");
    String start = here();
    boolean hasVersion = false;
    while (json.nextValue() != JsonToken.END_OBJECT) {
      switch (json.currentName()) {
        case "version" -> {
          requireVersion();
          hasVersion = true;
        }
        case "devices" -> devices();
        case "links" -> links();
        default -> throw unknownKey("version, devices and links");
      }
    }
    if (json.nextToken() != null) {
      throw new InputException(here(), "text follows the cluster");
    }
    if (!hasVersion) {
      throw new InputException(start, "the cluster has no version; add \"version\": " + VERSION);
    }
    links.forEach(link -> builder.add(link.getKey(), link.getValue()));
    return builder.finish(start);
  }

  private void requireVersion() throws IOException {
    if (json.getValueAsDouble() != VERSION || json.currentToken().isBoolean()) {
      throw new InputException(
          here(), "has version " + json.getText() + ", but this Settle reads version " + VERSION);
    }
  }

  private void devices() throws IOException {
    expect(JsonToken.START_ARRAY, "a list of devices");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (json.hasToken(JsonToken.VALUE_STRING)) {
        builder.add(here(), json.getText());
      } else {
        builder.add(here(), device());
      }
    }
  }

  private Device device() throws IOException {
    expect(JsonToken.START_OBJECT, "a device's name, or an object with a \"name\"");
    String start = here();
    DeviceName name = null;
    Double flops = null;
    Double bandwidth = null;
    Long memory = null;
    String description = "";
    while (json.nextValue() != JsonToken.END_OBJECT) {
      switch (json.currentName()) {
        case "name" -> name = ClusterBuilder.fullName(here(), string());
        case "flopsPerSecond" -> flops = positive();
        case "memoryBytesPerSecond" -> bandwidth = positive();
        case "memoryBytes" -> memory = (long) positive();
        case "description" -> description = string();
        default ->
            throw unknownKey(
                "name, description, flopsPerSecond, memoryBytesPerSecond and memoryBytes");
      }
    }
    if (name == null) {
      throw new InputException(start, "the device has no \"name\"");
    }
    Device usual = Device.withDefaults(name);
    return new Device(
        name,
        Objects.requireNonNullElse(flops, usual.flopsPerSecond()),
        Objects.requireNonNullElse(bandwidth, usual.memoryBytesPerSecond()),
        Objects.requireNonNullElse(memory, usual.memoryBytes()),
        description);
  }

  private void links() throws IOException {
    expect(JsonToken.START_ARRAY, "a list of links");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      links.add(Map.entry(here(), link()));
    }
  }

  private LinkOverride link() throws IOException {
    expect(JsonToken.START_OBJECT, "an object that describes a link");
    List<DeviceName> ends = List.of(DeviceName.ANY, DeviceName.ANY);
    Boolean sameTask = null;
    Double bandwidth = null;
    Double latency = null;
    Double overhead = null;
    while (json.nextValue() != JsonToken.END_OBJECT) {
      switch (json.currentName()) {
        case "between" -> ends = ends();
        case "sameTask" -> sameTask = flag();
        case "bytesPerSecond" -> bandwidth = positive();
        case "latencySeconds" -> latency = notNegative();
        case "overheadSeconds" -> overhead = notNegative();
        default ->
            throw unknownKey(
                "between, sameTask, bytesPerSecond, latencySeconds and overheadSeconds");
      }
    }
    return new LinkOverride(ends.get(0), ends.get(1), sameTask, bandwidth, latency, overhead);
  }

  private List<DeviceName> ends() throws IOException {
    expect(JsonToken.START_ARRAY, "a list of two device names");
    List<DeviceName> ends = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      ends.add(ClusterBuilder.partialName(here(), string()));
    }
    if (ends.size() != 2) {
      throw new InputException(here(), "\"between\" needs two device names, not " + ends.size());
    }
    return ends;
  }

  private String string() throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    return json.getText();
  }

  private boolean flag() throws IOException {
    if (!json.currentToken().isBoolean()) {
      throw expected("true or false");
    }
    return json.getBooleanValue();
  }

  private double positive() throws IOException {
    if (!isNumber() || json.getDoubleValue() <= 0) {
      throw expected("a number above 0");
    }
    return json.getDoubleValue();
  }

  private double notNegative() throws IOException {
    if (!isNumber() || json.getDoubleValue() < 0) {
      throw expected("a number that is 0 or more");
    }
    return json.getDoubleValue();
  }

  private boolean isNumber() throws IOException {
    return json.currentToken().isNumeric() && Double.isFinite(json.getDoubleValue());
  }

  private void expect(JsonToken token, String what) throws IOException {
    if (!json.hasToken(token)) {
      throw expected(what);
    }
  }

  private InputException expected(String what) throws IOException {
    return new InputException(here(), "expected " + what + ", but found '" + json.getText() + "'");
  }

  private InputException unknownKey(String known) throws IOException {
    return new InputException(
        here(), "unknown key \"" + json.currentName() + "\"; the keys here are " + known);
  }

  private String here() {
    return file + ":" + json.currentTokenLocation().getLineNr();
  }
}
