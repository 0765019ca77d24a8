package dev.settle.report.drawing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Boxes and smaller groups that the page shows as one until it is opened. */
public final class BoxGroup implements Member {
  /** Scopes below this depth stay part of the label, so that no name can nest without end. */
  private static final int DEEPEST_SCOPE = 32;

  /** Regions below this depth get no group, since the page lays out each level within the last. */
  private static final int DEEPEST_REGION = 32;

  /** What holds the members together. */
  public enum Kind {
    ROOT,
    FUNCTION,
    REGION,
    SCOPE,
    /** Members whose names differ only in a number. */
    SERIES,
    /** A run of neighbours from a group that has too many members to lay out. */
    RANGE
  }

  public final Kind kind;
  final List<Member> members;
  public final Map<String, BoxGroup> scopes = new HashMap<>();

  /** For the function of a placed model, the index of its body in the call graph. */
  public int body = Drawing.NONE;

  private final String label;
  private int size;
  private int depth;

  BoxGroup(Kind kind, String label, List<Member> members) {
    this.kind = kind;
    this.label = label;
    this.members = members;
    recount();
  }

  static BoxGroup root() {
    return new BoxGroup(Kind.ROOT, "", new ArrayList<>());
  }

  @Override
  public String label() {
    return label;
  }

  /** Returns the size as of the last {@link #recount}. */
  @Override
  public int size() {
    return size;
  }

  /** Sums the sizes of the members, which must be up to date themselves. */
  void recount() {
    size = members.stream().mapToInt(Member::size).sum();
  }

  @Override
  public BoxGroup labelled(String newLabel) {
    BoxGroup renamed = new BoxGroup(kind, newLabel, members);
    renamed.body = body;
    return renamed;
  }

  /** Adds a new, empty group and returns it, or returns this one if it lies too deep for that. */
  public BoxGroup addGroup(Kind innerKind, String innerLabel) {
    return canNest() ? nest(innerKind, innerLabel) : this;
  }

  /** Returns whether this group lies high enough to hold regions and functions. */
  public boolean canNest() {
    return depth < DEEPEST_REGION;
  }

  private BoxGroup nest(Kind innerKind, String innerLabel) {
    BoxGroup inner = new BoxGroup(innerKind, innerLabel, new ArrayList<>());
    inner.depth = depth + 1;
    members.add(inner);
    return inner;
  }

  /** Adds a box whose label is not a path. */
  public void addBox(int box, String boxLabel) {
    members.add(new Leaf(box, boxLabel));
  }

  /** Adds a box to the scope that its name gives, making any scopes that are missing. */
  public void addScoped(int box, String name) {
    List<String> parts = split(name);
    holderOf(parts).addBox(box, parts.get(parts.size() - 1));
  }

  /** Adds an empty group for the body of a placed function, and returns it. */
  public BoxGroup addBody(String bodyLabel, int index) {
    BoxGroup inner = nest(Kind.FUNCTION, bodyLabel);
    inner.body = index;
    return inner;
  }

  /**
   * Adds a body as the scope of a path that ends in a slash. If nodes are in that scope already,
   * the body is a group among them, with the given label.
   */
  public BoxGroup addBodyAt(String path, String bodyLabel, int index) {
    List<String> parts = split(path.substring(0, path.length() - 1));
    BoxGroup holder = holderOf(parts);
    String name = parts.get(parts.size() - 1);
    BoxGroup inUse = holder.scopes.get(name);
    if (inUse != null) {
      return inUse.addBody(bodyLabel, index);
    }
    BoxGroup inner = holder.addBody(name, index);
    holder.scopes.put(name, inner);
    return inner;
  }

  private BoxGroup holderOf(List<String> parts) {
    return within(parts.subList(0, parts.size() - 1));
  }

  /** Returns the scope at the end of a path, making any scopes that are missing. */
  public BoxGroup within(List<String> path) {
    BoxGroup holder = this;
    for (String part : path.subList(0, Math.min(path.size(), DEEPEST_SCOPE))) {
      holder = holder.scope(part);
    }
    return holder;
  }

  private BoxGroup scope(String name) {
    return scopes.computeIfAbsent(name, unused -> nest(Kind.SCOPE, name));
  }

  /** Splits a name at its slashes, but so that no part is empty. */
  private static List<String> split(String name) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (parts.size() < DEEPEST_SCOPE) {
      int slash = name.indexOf('/', start + 1);
      if (slash < 0 || slash == name.length() - 1) {
        break;
      }
      parts.add(name.substring(start, slash));
      start = slash + 1;
    }
    parts.add(name.substring(start));
    return parts;
  }
}
