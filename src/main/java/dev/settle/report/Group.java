package dev.settle.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Boxes and smaller groups that the page shows as one until it is opened. */
final class Group implements Member {
  /** Scopes below this depth stay part of the label, so that no name can nest without end. */
  private static final int DEEPEST_SCOPE = 32;

  /** What holds the members together. */
  enum Kind {
    ROOT,
    FUNCTION,
    REGION,
    SCOPE,
    /** Members whose names differ only in a number. */
    SERIES,
    /** A run of neighbours from a group that has too many members to lay out. */
    RANGE
  }

  final Kind kind;
  final List<Member> members;
  final Map<String, Group> scopes = new HashMap<>();
  private final String label;
  private int size;

  Group(Kind kind, String label, List<Member> members) {
    this.kind = kind;
    this.label = label;
    this.members = members;
    recount();
  }

  static Group root() {
    return new Group(Kind.ROOT, "", new ArrayList<>());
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
  public Group labelled(String newLabel) {
    return new Group(kind, newLabel, members);
  }

  /** Adds a new, empty group and returns it. */
  Group addGroup(Kind innerKind, String innerLabel) {
    Group inner = new Group(innerKind, innerLabel, new ArrayList<>());
    members.add(inner);
    return inner;
  }

  /** Adds a box whose label is not a path. */
  void addBox(int box, String boxLabel) {
    members.add(new Leaf(box, boxLabel));
  }

  /** Adds a box to the scope that its name gives, making any scopes that are missing. */
  void addScoped(int box, String name) {
    Group scope = this;
    int start = 0;
    for (int depth = 0; depth < DEEPEST_SCOPE; depth++) {
      int slash = name.indexOf('/', start + 1);
      if (slash < 0 || slash == name.length() - 1) {
        break;
      }
      scope = scope.scope(name.substring(start, slash));
      start = slash + 1;
    }
    scope.addBox(box, name.substring(start));
  }

  private Group scope(String name) {
    return scopes.computeIfAbsent(name, unused -> addGroup(Kind.SCOPE, name));
  }
}
