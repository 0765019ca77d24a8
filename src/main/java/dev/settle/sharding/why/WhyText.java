package dev.settle.sharding.why;

import dev.settle.sharding.explain.Blocker;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes an explanation for a reader. */
final class WhyText {
  /** How many links are shown at each end of a long chain. */
  private static final int END = 5;

  /** How many of the lines that its middle passes are named. */
  private static final int MIDDLE_LINES = 4;

  private final List<String> lines = new ArrayList<>();

  private WhyText() {}

  static List<String> lines(Why why) {
    WhyText text = new WhyText();
    String name = ValueNames.described(why.row());
    text.lines.add(name + at(ValueNames.source(why.row())) + " is " + why.sharding());
    if (why.copies().isEmpty()) {
      text.lines.add("Nothing uses it, so Shardy removes it.");
    }
    for (Why.Copy copy : why.copies()) {
      if (why.copies().size() > 1) {
        text.lines.add("");
        text.lines.add("Each use of a constant has its own copy. One is " + copy.sharding() + ":");
      }
      text.addCopy(copy);
    }
    text.addOrder(why);
    return List.copyOf(text.lines);
  }

  private void addCopy(Why.Copy copy) {
    if (copy.rank() == 0) {
      lines.add("It has no dimensions to shard.");
    }
    for (int index = 0; index < copy.rank(); index++) {
      int dimension = index;
      for (Link link : copy.links()) {
        if (link.dimension() == dimension) {
          lines.add("");
          lines.add("Dimension " + dimension + " has " + link.axis() + ":");
          addChain(link.chain());
        }
      }
      List<Blocker> blockers =
          copy.blockers().stream().filter(blocker -> blocker.dimension() == dimension).toList();
      if (!blockers.isEmpty()) {
        lines.add("");
        lines.add("Dimension " + dimension + " is not sharded:");
        blockers.forEach(this::addBlocker);
      }
    }
  }

  private void addBlocker(Blocker blocker) {
    boolean hasPlace = blocker.kind() != Blocker.Kind.NO_ANNOTATION;
    lines.add("  " + blocker.sentence() + (hasPlace ? in(blocker.source()) : ""));
    blocker
        .stopped()
        .filter(link -> link.parent().isPresent())
        .map(Link::origin)
        .map(first -> first.axis() + " came from " + first.valueName() + at(first.source()))
        .ifPresent(line -> lines.add("    " + line));
  }

  private void addChain(List<Link> chain) {
    boolean isLong = chain.size() > 2 * END + 2;
    List<Link> shown = new ArrayList<>(isLong ? chain.subList(0, END) : chain);
    if (isLong) {
      shown.addAll(chain.subList(chain.size() - END, chain.size()));
    }
    int nameWidth = shown.stream().mapToInt(link -> link.valueName().length()).max().orElse(1);
    int sentenceWidth = shown.stream().mapToInt(link -> link.sentence().length()).max().orElse(1);
    String layout = "  %-" + nameWidth + "s  %-" + sentenceWidth + "s  %s";
    for (int i = 0; i < shown.size(); i++) {
      if (isLong && i == END) {
        lines.add("  " + middle(chain.subList(END, chain.size() - END)));
      }
      Link link = shown.get(i);
      String line = link.source().line().orElse("");
      lines.add(layout.formatted(link.valueName(), link.sentence(), line).stripTrailing());
    }
  }

  private static String middle(List<Link> hidden) {
    List<String> places =
        hidden.stream()
            .flatMap(link -> link.source().line().stream())
            .distinct()
            .limit(MIDDLE_LINES + 1)
            .toList();
    String where = String.join(", ", places.subList(0, Math.min(places.size(), MIDDLE_LINES)));
    String more = places.size() > MIDDLE_LINES ? " and others" : "";
    String at = places.isEmpty() ? "" : ", at " + where + more;
    return "... " + hidden.size() + " more steps" + at + " (--format json lists them)";
  }

  private void addOrder(Why why) {
    List<String> remarks = onOrder(why.order(), why.otherOrders(), why.contest());
    if (!remarks.isEmpty()) {
      lines.add("");
      lines.addAll(remarks);
    }
  }

  static List<String> onOrder(Why.Order order, List<String> others, Optional<Contest> contest) {
    List<String> remarks = new ArrayList<>();
    if (order == Why.Order.PROVEN) {
      remarks.add(
          "Only the order of ops decides this. Other orders give "
              + String.join(" or ", others)
              + ":");
      contest.ifPresent(cause -> remarks.add("  " + cause.sentence() + in(cause.source())));
    } else if (order == Why.Order.POSSIBLE) {
      remarks.add("The order of ops may decide this, but no order that Settle tried changes it.");
    }
    return remarks;
  }

  private static String at(Source source) {
    return source.line().map(line -> " at " + line).orElse("");
  }

  private static String in(Source source) {
    return source.line().map(line -> " (" + line + ")").orElse("");
  }
}
