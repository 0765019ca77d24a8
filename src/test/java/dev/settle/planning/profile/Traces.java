package dev.settle.planning.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.tensorflow.proto.profiler.Xplane.XEvent;
import org.tensorflow.proto.profiler.Xplane.XEventMetadata;
import org.tensorflow.proto.profiler.Xplane.XLine;
import org.tensorflow.proto.profiler.Xplane.XPlane;
import org.tensorflow.proto.profiler.Xplane.XSpace;
import org.tensorflow.proto.profiler.Xplane.XStatMetadata;

/** Builds an {@code xplane.pb} for what a CPU cannot record, or does not on demand. */
final class Traces {
  private final Map<String, XPlane.Builder> planes = new LinkedHashMap<>();

  /**
   * Adds a line to a plane. Each event reads {@code START LENGTH NAME KEY=VALUE ...}, with times in
   * microseconds.
   */
  Traces line(String planeName, String name, String... events) {
    XPlane.Builder plane =
        planes.computeIfAbsent(planeName, unused -> XPlane.newBuilder().setName(planeName));
    XLine.Builder line = plane.addLinesBuilder().setName(name);
    for (String text : events) {
      String[] words = text.split(" ", -1);
      long id = plane.getEventMetadataCount() + 1L;
      plane.putEventMetadata(id, XEventMetadata.newBuilder().setId(id).setName(words[2]).build());
      XEvent.Builder event = line.addEventsBuilder().setMetadataId(id);
      event
          .setOffsetPs(1_000_000 * Long.parseLong(words[0]))
          .setDurationPs(1_000_000 * Long.parseLong(words[1]));
      for (int i = 3; i < words.length; i++) {
        String[] stat = words[i].split("=", 2);
        event
            .addStatsBuilder()
            .setMetadataId(intern(plane, stat[0]))
            .setRefValue(intern(plane, stat[1]));
      }
    }
    return this;
  }

  Traces thread(String... events) {
    return line("/host:CPU", "tf_Compute", events);
  }

  Path write(Path folder) throws IOException {
    XSpace.Builder space = XSpace.newBuilder();
    planes.values().forEach(space::addPlanes);
    return Files.write(folder.resolve("xplane.pb"), space.build().toByteArray());
  }

  private static long intern(XPlane.Builder plane, String text) {
    long id = plane.getStatMetadataCount() + 1L;
    plane.putStatMetadata(id, XStatMetadata.newBuilder().setId(id).setName(text).build());
    return id;
  }
}
