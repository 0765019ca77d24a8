package dev.settle.sharding.why;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.Escapes;
import dev.settle.sharding.explain.Blocker;
import dev.settle.sharding.explain.Explainer;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.ValueNames;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is known of why one row has its sharding.
 *
 * @param sharding the row's sharding, as the tsv has it
 * @param copies one entry for each different sharding: several only for a split constant, and none
 *     for a value that is dead
 * @param order whether the order of ops decides it
 * @param otherOrders the shardings that other orders give it
 * @param contest the cause, if the order is proven to decide it
 */
public record Why(
    Row row,
    String sharding,
    List<Copy> copies,
    Order order,
    List<String> otherOrders,
    Optional<Contest> contest) {
  /**
   * One sharding of the row, with the last link of each axis and the blockers of each whole
   * dimension.
   */
  public record Copy(String sharding, int rank, List<Link> links, List<Blocker> blockers) {}

  /** How a sharding depends on the order of independent ops. */
  public enum Order {
    /** Every order gives the same. */
    INDEPENDENT,
    /** The analysis cannot tell, and no order that was tried gives another. */
    POSSIBLE,
    /** Some order gives another. */
    PROVEN
  }

  /** Explains a row of a program. */
  public static Why of(Program program, Row row) {
    Explainer explainer = Explainer.of(program);
    OrderRemarks order = new OrderRemarks(explainer.shardings());
    return new Why(
        row,
        explainer.shardings().text(row),
        copies(explainer, row),
        order.order(row),
        order.otherOrders(row),
        order.contest(row));
  }

  /** Returns the explanation for a reader. The middle of a long chain is left out. */
  public List<String> lines() {
    return WhyText.lines(this);
  }

  /**
   * Writes a line for each link and blocker: the dimension, the axis or {@code -}, the kind, the
   * value, the place in the user's code and the words.
   */
  public void writeTsv(Writer out) {
    PrintWriter lines = new PrintWriter(out);
    for (Copy copy : copies) {
      for (Link last : copy.links) {
        for (Link link : last.chain()) {
          lines.print(
              tsv(
                  last.dimension(),
                  last.axis(),
                  WhyJson.id(link.kind()),
                  ValueNames.of(link.row()),
                  link.source(),
                  link.sentence()));
        }
      }
      for (Blocker blocker : copy.blockers) {
        lines.print(
            tsv(
                blocker.dimension(),
                "-",
                blocker.kind().id(),
                ValueNames.of(row),
                blocker.source(),
                blocker.sentence()));
      }
    }
  }

  private static String tsv(Object... fields) {
    return Stream.of(fields)
        .map(field -> Escapes.tsv(field.toString()))
        .collect(joining("\t", "", "\n"));
  }

  /** Writes the explanation, with whole chains, as the fields of the open object. */
  public void writeFields(JsonGenerator json) throws IOException {
    WhyJson.writeFields(this, json);
  }

  private static List<Copy> copies(Explainer explainer, Row row) {
    Program program = explainer.shardings().program();
    List<Copy> copies = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int value : row.values().toArray()) {
      String text = explainer.shardings().of(value).toString();
      if (program.definer(value).filter(explainer.shardings()::isDead).isEmpty()
          && seen.add(text)) {
        int rank = explainer.shardings().of(value).rank();
        copies.add(new Copy(text, rank, explainer.links(value), explainer.blockers(value)));
      }
    }
    return List.copyOf(copies);
  }
}
