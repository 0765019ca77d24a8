package dev.settle.report.drawing;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.report.drawing.BoxGroup.Kind;
import dev.settle.report.drawing.Drawing.Arrow;
import dev.settle.report.drawing.Drawing.ArrowKind;
import dev.settle.report.drawing.Member.Leaf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * Gathers members that differ only in a number and work side by side, such as {@code AddN} to
 * {@code AddN_10}. Layers that feed one another stay apart: as one group, they would turn the shape
 * of the network into a cycle.
 */
final class Series {
  private static final int SHORTEST = 5;

  /** How many edges to follow out of a member, in search of another of its series. */
  private static final int SEARCH_LIMIT = 500;

  private static final Pattern NUMBER = Pattern.compile("(?<=\\p{L})[_\\d]*\\d(?=/|$)");

  /** The data edges and calls out of each box. */
  private final IntGraph users;

  /** JAX numbers its constants, and as a series they would be torn from the ops that use them. */
  private final boolean isWanted;

  Series(Drawing drawing) {
    isWanted = !drawing.isSharded;
    EdgeList edges = new EdgeList(drawing.boxes.size());
    for (Arrow arrow : drawing.arrows) {
      if (arrow.kind() == ArrowKind.DATA || arrow.kind() == ArrowKind.CALL) {
        edges.add(arrow.from(), arrow.to());
      }
    }
    users = edges.toGraph();
  }

  /** Returns the members with each series replaced by one group, in the place of its first. */
  List<Member> gather(List<Member> members) {
    if (!isWanted) {
      return members;
    }
    Map<String, List<Member>> byStem = new HashMap<>();
    List<String> stems = members.stream().map(Series::stemOf).toList();
    for (int i = 0; i < members.size(); i++) {
      byStem.computeIfAbsent(stems.get(i), unused -> new ArrayList<>()).add(members.get(i));
    }
    byStem.values().removeIf(like -> like.size() == members.size() || !isSeries(like));
    List<Member> gathered = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      List<Member> series = byStem.get(stems.get(i));
      if (series == null) {
        gathered.add(members.get(i));
      } else if (series.get(0).equals(members.get(i))) {
        gathered.add(new BoxGroup(Kind.SERIES, stems.get(i) + " ×" + series.size(), series));
      }
    }
    return gathered;
  }

  private static String stemOf(Member member) {
    return NUMBER.matcher(member.label()).replaceFirst("");
  }

  /** Looks only near three of the members, which keeps the cost in proportion to the graph. */
  private boolean isSeries(List<Member> members) {
    if (members.size() < SHORTEST) {
      return false;
    }
    IntHashSet all = IntHashSet.newSet(boxesIn(members));
    return List.of(0, members.size() / 2, members.size() - 1).stream()
        .noneMatch(sample -> feedsAnother(members.get(sample), all));
  }

  private boolean feedsAnother(Member member, IntHashSet series) {
    MutableIntList queue = boxesIn(List.of(member));
    IntHashSet seen = IntHashSet.newSet(queue);
    int own = queue.size();
    int followed = 0;
    for (int i = 0; i < queue.size() && followed < SEARCH_LIMIT; i++) {
      int box = queue.get(i);
      for (int edge = users.start(box); edge < users.end(box); edge++) {
        int user = users.neighbour(edge);
        if (i >= own && ++followed > SEARCH_LIMIT) {
          break;
        }
        if (seen.add(user)) {
          if (series.contains(user)) {
            return true;
          }
          queue.add(user);
        }
      }
    }
    return false;
  }

  private static MutableIntList boxesIn(List<Member> members) {
    MutableIntList boxes = new IntArrayList();
    List<Member> queue = new ArrayList<>(members);
    for (int i = 0; i < queue.size(); i++) {
      if (queue.get(i) instanceof BoxGroup group) {
        queue.addAll(group.members);
      } else if (queue.get(i) instanceof Leaf leaf) {
        boxes.add(leaf.box());
      }
    }
    return boxes;
  }
}
