package dev.settle.report;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.report.drawing.BoxGroup.Kind;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Outline;
import dev.settle.report.drawing.Outline.Entry;
import dev.settle.report.drawing.Outline.GroupEntry;
import dev.settle.report.program.ProgramSketch;
import dev.settle.tensorflow.Models;
import dev.settle.tensorflow.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
  private static Outline outline(String... pieces) {
    return new Outline(ProgramSketch.of(Program.of(Models.of(pieces))));
  }

  /** Returns the labels from the root down to each box, as in {@code outer > inner > box}. */
  private static List<String> paths(Outline outline) {
    List<String> paths = new ArrayList<>();
    for (Entry box : outline.boxes) {
      List<String> labels = new ArrayList<>();
      for (Entry at = box;
          at.parent() != Drawing.NONE;
          at = outline.groups.get(at.parent()).entry()) {
        labels.add(0, at.label());
      }
      paths.add(String.join(" > ", labels));
    }
    return paths;
  }

  private static List<String> labels(Outline outline, Kind kind) {
    return outline.groups.stream()
        .filter(group -> group.kind() == kind)
        .map(group -> group.entry().label())
        .toList();
  }

  @Test
  void aScopeWithOneMemberJoinsItsLabel() {
    Outline outline = outline(input("a/b/x"), input("a/b/y"), input("c/d/z"));
    assertEquals(List.of("a/b > x", "a/b > y", "c/d/z"), paths(outline));
  }

  @Test
  void anOpGoesIntoTheScopeOfItsName() {
    Outline outline = outline(input("w"), floats("w/read", "Identity", "w"));
    assertEquals(List.of("w > (w)", "w > read"), paths(outline));
  }

  @Test
  void oddSlashesLoseNothing() {
    Outline outline = outline(input("/a"), input("b/"), input("c//d"), input("/"));
    assertEquals(List.of("/a", "b/", "c//d", "/"), paths(outline));
  }

  @Test
  void aNameCannotNestWithoutEnd() {
    String[] names =
        IntStream.range(1, 200).mapToObj(i -> input("a/".repeat(i) + "x")).toArray(String[]::new);
    assertEquals(32, labels(outline(names), Kind.SCOPE).size());
  }

  @Test
  void aLibraryFunctionStandsBesideTheMainGraph() {
    assertEquals(
        List.of("x", "first", "second", "@f > in", "@f > y", "@f > return"),
        paths(outline(Samples.CALLS)));
  }

  @Test
  void opsThatWorkSideBySideFormASeries() {
    List<String> nodes = new ArrayList<>(List.of(input("x")));
    for (int i = 0; i < 20; i++) {
      nodes.add(floats("left_" + i, "Neg", "x"));
      nodes.add(floats("right" + i, "Neg", "left_" + i));
    }
    Outline outline = outline(nodes.toArray(String[]::new));
    assertEquals(List.of("left ×20", "right ×20"), labels(outline, Kind.SERIES));
  }

  @Test
  void layersThatFeedOneAnotherDoNot() {
    List<String> nodes = new ArrayList<>(List.of(input("relu_0")));
    for (int i = 1; i < 20; i++) {
      nodes.add(floats("conv_" + i, "Neg", "relu_" + (i - 1)));
      nodes.add(floats("relu_" + i, "Relu", "conv_" + i));
    }
    assertEquals(List.of(), labels(outline(nodes.toArray(String[]::new)), Kind.SERIES));
  }

  @Test
  void aLargeScopeIsNotHiddenInARange() {
    Outline outline = outline(Samples.chain("op", 200), Samples.chain("gradients/op", 50));
    assertEquals("gradients > op0", paths(outline).get(200));
    assertEquals("op0 … op12 > op0", paths(outline).get(0));
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 61, 1296, 1297, 20_000})
  void noGroupHasTooManyMembers(int count) {
    String[] series =
        IntStream.range(0, count).mapToObj(i -> input("in_" + i)).toArray(String[]::new);
    Outline outline = outline(Samples.chain("op", count), String.join("\n", series));
    Map<Integer, Long> members =
        Stream.concat(outline.boxes.stream(), outline.groups.stream().map(GroupEntry::entry))
            .collect(groupingBy(Entry::parent, counting()));
    assertEquals(2 * count, outline.boxes.size());
    assertTrue(Collections.max(members.values()) <= Outline.MOST_MEMBERS);
  }
}
