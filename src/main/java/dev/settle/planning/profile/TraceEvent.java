package dev.settle.planning.profile;

import dev.settle.planning.profile.OpRun.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.profiler.Xplane.XEvent;
import org.tensorflow.proto.profiler.Xplane.XEventMetadata;
import org.tensorflow.proto.profiler.Xplane.XLine;
import org.tensorflow.proto.profiler.Xplane.XPlane;
import org.tensorflow.proto.profiler.Xplane.XStat;
import org.tensorflow.proto.profiler.Xplane.XStatMetadata;

/** An event of a trace, with the names that its plane keeps in tables. */
record TraceEvent(XPlane plane, XEvent event, XEventMetadata metadata, Span span) {
  private static final int PICOS_IN_A_NANO = 1000;

  /** Returns the events of a thread or stream, each before those that it holds. */
  static List<TraceEvent> of(XPlane plane, XLine line) {
    return line.getEventsList().stream()
        .sorted(
            Comparator.comparingLong(XEvent::getOffsetPs)
                .thenComparingLong(event -> -event.getDurationPs()))
        .map(event -> of(plane, line, event))
        .toList();
  }

  private static TraceEvent of(XPlane plane, XLine line, XEvent event) {
    long start = line.getTimestampNs() + event.getOffsetPs() / PICOS_IN_A_NANO;
    long end = start + event.getDurationPs() / PICOS_IN_A_NANO;
    return new TraceEvent(
        plane,
        event,
        plane.getEventMetadataOrDefault(event.getMetadataId(), XEventMetadata.getDefaultInstance()),
        new Span(start, end, event.getDurationPs() / 1e12));
  }

  String name() {
    return metadata.getName();
  }

  /** Returns a stat as text. It may be the event's own, or one that all of its name share. */
  Optional<String> stat(String name) {
    for (List<XStat> stats : List.of(event.getStatsList(), metadata.getStatsList())) {
      for (XStat stat : stats) {
        if (nameOf(stat.getMetadataId()).equals(name)) {
          return Optional.of(text(stat));
        }
      }
    }
    return Optional.empty();
  }

  private String text(XStat stat) {
    return switch (stat.getValueCase()) {
      case INT64_VALUE -> Long.toString(stat.getInt64Value());
      case UINT64_VALUE -> Long.toString(stat.getUint64Value());
      case REF_VALUE -> nameOf(stat.getRefValue());
      default -> stat.getStrValue();
    };
  }

  private String nameOf(long id) {
    return plane.getStatMetadataOrDefault(id, XStatMetadata.getDefaultInstance()).getName();
  }
}
