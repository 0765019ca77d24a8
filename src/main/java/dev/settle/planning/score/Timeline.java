package dev.settle.planning.score;

import dev.settle.planning.score.Score.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** When each task runs, in running order, and when all is done; or else why that never happens. */
record Timeline(List<Span> spans, OptionalDouble end, Optional<String> deadlock) {
  static Timeline ending(double end, List<Span> spans) {
    return new Timeline(List.copyOf(spans), OptionalDouble.of(end), Optional.empty());
  }

  static Timeline stuck(String why) {
    return new Timeline(List.of(), OptionalDouble.empty(), Optional.of(why));
  }
}
