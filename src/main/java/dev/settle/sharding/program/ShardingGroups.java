package dev.settle.sharding.program;

import dev.settle.graph.InputException;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jgrapht.alg.util.UnionFind;

/** Merges the sharding groups that overlap, and gives the members of each one annotation. */
final class ShardingGroups {
  private ShardingGroups() {}

  /** Returns, for the number of each value that writes to a group, all the members. */
  static Map<Integer, IntList> apply(Draft draft) {
    List<DraftOp> marks = new ArrayList<>();
    for (DraftOp op : draft.directives) {
      if (op.role == ShardingRole.GROUP) {
        marks.add(op);
      }
    }
    if (marks.isEmpty()) {
      return Map.of();
    }
    draft.numberOps();
    marks.sort(Comparator.comparingInt(op -> op.id));
    Map<Integer, IntList> byMember = new HashMap<>();
    for (List<DraftOp> group : merge(marks)) {
      checkShapes(group);
      annotate(group, draft);
      IntArrayList members = new IntArrayList();
      for (DraftOp mark : group) {
        members.add(member(mark).owner.number);
        // Shardy looks a group up by the edge that changed, which a loop's argument is not.
        if (member(mark).isOwner()) {
          byMember.put(member(mark).number, members.asUnmodifiable());
        }
      }
    }
    return byMember;
  }

  /** Returns the group ops of each merged group, and removes all but the first on each value. */
  private static List<List<DraftOp>> merge(List<DraftOp> marks) {
    UnionFind<Long> ids =
        new UnionFind<>(Set.copyOf(marks.stream().map(ShardingGroups::idOf).toList()));
    Map<DraftValue, DraftOp> firstMarks = new LinkedHashMap<>();
    for (DraftOp mark : marks) {
      DraftOp first = firstMarks.putIfAbsent(member(mark), mark);
      if (first != null) {
        ids.union(idOf(first), idOf(mark));
        member(mark).removeUses(use -> use.reader.equals(mark));
        mark.remove();
      }
    }
    Map<Long, List<DraftOp>> groups = new LinkedHashMap<>();
    for (DraftOp mark : firstMarks.values()) {
      groups.computeIfAbsent(ids.find(idOf(mark)), id -> new ArrayList<>()).add(mark);
    }
    return List.copyOf(groups.values());
  }

  private static void checkShapes(List<DraftOp> group) {
    DraftValue first = member(group.get(0));
    for (DraftOp mark : group) {
      if (!Draft.shape(member(mark).type).equals(Draft.shape(first.type))) {
        throw new InputException(
            mark.op.location(),
            "the members of a sharding group need one shape, but are %s and %s"
                .formatted(first.type, member(mark).type));
      }
    }
  }

  private static void annotate(List<DraftOp> group, Draft draft) {
    DraftValue source = null;
    Sharding common = null;
    for (DraftOp mark : group) {
      Sharding own = member(mark).owner.annotation;
      if (own == null || own.equals(Sharding.open(own.mesh(), own.rank()))) {
        continue;
      }
      if (common == null) {
        common = own;
        source = member(mark).owner.annotationSource;
      } else if (!common.equals(own)) {
        Sharding open = Sharding.open(common.mesh(), common.rank());
        group.forEach(each -> draft.constrain(member(each), open, each.op));
        return;
      }
    }
    if (source != null) {
      for (DraftOp mark : group) {
        DraftValue member = member(mark).owner;
        if (!Objects.equals(member.annotation, common)) {
          member.annotation = common;
          member.annotationSource = source;
        }
      }
    }
  }

  private static DraftValue member(DraftOp mark) {
    return mark.operands[0].value;
  }

  private static Long idOf(DraftOp mark) {
    return ShardingRules.group(mark.op).orElse(0);
  }
}
