package dev.settle.report.drawing;

import dev.settle.graph.Location;
import dev.settle.graph.Value;
import dev.settle.placer.Diagnostic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** All that a page shows, as tables whose rows refer to each other by position. */
public final class Drawing {
  /** Stands where there is no row to refer to. */
  public static final int NONE = -1;

  /** The devices that something may be on, by name and sorted. */
  public record Place(List<String> devices) {
    public static final Place NOWHERE = new Place(List.of());

    @Override
    public String toString() {
      return String.join(",", devices);
    }
  }

  /**
   * An op or an argument.
   *
   * @param function the function that holds it, or the empty string
   * @param source its place in a text file, or the empty string
   * @param request the device that it asks for
   * @param places where it is in each of the drawing's views
   */
  public record Box(
      String name, String type, String function, String source, Place request, List<Place> places) {
    /** Leaves out the folder, since a page gets passed on and its author's folders are private. */
    public static String sourceOf(Location location) {
      return withoutFolder(location.position().map(Object::toString).orElse(""));
    }

    /** Returns this box with its place in one more view. */
    public Box alsoAt(Place place) {
      List<Place> all = new ArrayList<>(places);
      all.add(place);
      return new Box(name, type, function, source, request, all);
    }

    public static String withoutFolder(String position) {
      return position.substring(
          Math.max(position.lastIndexOf('/'), position.lastIndexOf('\\')) + 1);
    }
  }

  /** A value that a box defines. */
  public record Tensor(int box, Value value, OptionalLong bytes) {}

  /** What an arrow stands for. */
  public enum ArrowKind {
    DATA,
    CONTROL,
    /** A branch, a loop or a region hands values on. */
    FLOW,
    /** An op names a function. The arrow ends at the function's first box. */
    CALL
  }

  /**
   * An arrow between boxes, with the tensor that it carries and the crossing that it is part of.
   */
  public record Arrow(int from, int to, ArrowKind kind, int tensor, int crossing) {}

  /** One tensor goes to another device, where any number of ops may read it. */
  public record Crossing(int tensor, Place from, Place to) {}

  /** One sentence of an explanation, and the box that it is about. */
  public record Sentence(int box, String text) {}

  /** A sentence in the explanation of why the box {@code subject} is where it is. */
  public record Reason(int subject, Sentence sentence) {}

  /** A diagnostic, with the boxes that its nodes and its chain of causes stand for. */
  public record Finding(Diagnostic diagnostic, List<Integer> boxes, List<Sentence> chain) {}

  /** Tables that only one kind of page has. */
  public interface Appendix {
    void write(DrawingJson json) throws IOException;
  }

  /** The names of the ways in which boxes can be coloured. */
  public final List<String> views;

  public final BoxGroup root = BoxGroup.root();
  public final List<Box> boxes = new ArrayList<>();
  public final List<Tensor> tensors = new ArrayList<>();
  public final List<Arrow> arrows = new ArrayList<>();
  public final List<Crossing> crossings = new ArrayList<>();
  public final List<Reason> reasons = new ArrayList<>();
  public final List<Finding> findings = new ArrayList<>();

  public final List<Appendix> appendices = new ArrayList<>();

  /** Whether it shows a sharded program. */
  public boolean isSharded;

  /** How many of the least important findings are not in the list. */
  public int omittedNotes;

  public Drawing(List<String> views) {
    this.views = new ArrayList<>(views);
  }

  /** Appends a row to one of the tables and returns its position. */
  public static <R> int append(List<R> table, R row) {
    table.add(row);
    return table.size() - 1;
  }
}
