package dev.settle.report.drawing;

import dev.settle.report.drawing.BoxGroup.Kind;
import dev.settle.report.drawing.Member.Leaf;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The tree of groups, made fit to browse: no group is empty, no scope has only one member, and none
 * has so many that laying it out takes long.
 */
public final class Outline {
  /** A group with more members than this is split into ranges. */
  public static final int MOST_MEMBERS = 60;

  /** In a group with more members than this, each series is gathered. */
  private static final int MOST_UNGATHERED = 16;

  private static final int MOST_RANGES = 36;
  private static final int LONGEST_RANGE_LABEL = 30;

  /** A member that holds one in this many of its group's boxes always stays in sight. */
  private static final int PROMINENT = 12;

  /** A box or a group, and the position in {@link #groups} of the group that holds it. */
  public record Entry(String label, int parent) {}

  /** A group, where it stands, and its {@link BoxGroup#body}. */
  public record GroupEntry(Kind kind, Entry entry, int body) {}

  /** The groups, starting with the root. Each comes after the one that holds it. */
  public final List<GroupEntry> groups = new ArrayList<>();

  /** Where each box stands, by the box's position. */
  public final List<Entry> boxes;

  /** Rearranges the groups of a drawing in place, and lists them. */
  public Outline(Drawing drawing) {
    tidy(drawing.root, new Series(drawing));
    Entry[] byBox = new Entry[drawing.boxes.size()];
    List<BoxGroup> queue = new ArrayList<>(List.of(drawing.root));
    groups.add(new GroupEntry(Kind.ROOT, new Entry("", Drawing.NONE), Drawing.NONE));
    for (int parent = 0; parent < queue.size(); parent++) {
      for (Member member : queue.get(parent).members) {
        Entry entry = new Entry(member.label(), parent);
        if (member instanceof BoxGroup group) {
          queue.add(group);
          groups.add(new GroupEntry(group.kind, entry, group.body));
        } else if (member instanceof Leaf leaf) {
          byBox[leaf.box()] = entry;
        }
      }
    }
    boxes = List.of(byBox);
  }

  private static void tidy(BoxGroup root, Series series) {
    List<BoxGroup> outerFirst = new ArrayList<>(List.of(root));
    for (int i = 0; i < outerFirst.size(); i++) {
      BoxGroup group = outerFirst.get(i);
      moveNamesakesIntoScopes(group);
      for (Member member : group.members) {
        if (member instanceof BoxGroup inner) {
          outerFirst.add(inner);
        }
      }
    }
    for (int i = outerFirst.size() - 1; i >= 0; i--) {
      BoxGroup group = outerFirst.get(i);
      group.members.removeIf(member -> member.size() == 0);
      group.members.replaceAll(Outline::withoutLoneScope);
      group.recount();
      if (group.members.size() > MOST_UNGATHERED) {
        thinOut(group, series);
      }
    }
  }

  /** The variable {@code w} belongs with {@code w/read}. As in TensorBoard, it becomes (w). */
  private static void moveNamesakesIntoScopes(BoxGroup group) {
    List<Member> kept = new ArrayList<>();
    for (Member member : group.members) {
      BoxGroup scope = group.scopes.get(member.label());
      if (scope != null && member instanceof Leaf) {
        scope.members.add(member.labelled("(" + member.label() + ")"));
      } else {
        kept.add(member);
      }
    }
    group.members.clear();
    group.members.addAll(kept);
  }

  private static Member withoutLoneScope(Member member) {
    if (member instanceof BoxGroup group && group.kind == Kind.SCOPE && group.members.size() == 1) {
      Member only = group.members.get(0);
      return only.labelled(group.label() + "/" + only.label());
    }
    return member;
  }

  private static void thinOut(BoxGroup crowded, Series series) {
    List<Member> members = crowded.members;
    Predicate<Member> isMinor = member -> (long) member.size() * PROMINENT < crowded.size();
    List<Member> rest = series.gather(members.stream().filter(isMinor).toList());
    members.removeIf(isMinor);
    List<Member> gathered = new ArrayList<>();
    for (Member member : rest) {
      if (member instanceof BoxGroup group && group.kind == Kind.SERIES) {
        member = new BoxGroup(Kind.SERIES, group.label(), limited(group.members, MOST_MEMBERS));
      }
      gathered.add(member);
    }
    members.addAll(limited(gathered, MOST_MEMBERS - members.size()));
  }

  private static List<Member> limited(List<Member> members, int most) {
    return members.size() > most ? ranges(members) : members;
  }

  /**
   * Returns a few ranges that hold the members between them, in a tree of even branching. They
   * follow the order of the file, in which an op tends to stand near those that it works with.
   */
  private static List<Member> ranges(List<Member> members) {
    int count = members.size();
    if (count <= MOST_RANGES) {
      return members;
    }
    double levels = Math.ceil(Math.log(count) / Math.log(MOST_RANGES));
    int parts = (int) Math.ceil(Math.pow(count, 1 / levels));
    List<Member> ranges = new ArrayList<>();
    for (long part = 0; part < parts; part++) {
      List<Member> run =
          members.subList((int) (count * part / parts), (int) (count * (part + 1) / parts));
      String from = run.get(0).label() + " …";
      String whole = from + " " + run.get(run.size() - 1).label();
      String label = whole.length() > LONGEST_RANGE_LABEL ? from : whole;
      ranges.add(new BoxGroup(Kind.RANGE, label, ranges(run)));
    }
    return ranges;
  }
}
