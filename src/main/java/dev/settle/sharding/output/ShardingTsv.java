package dev.settle.sharding.output;

import dev.settle.io.Escapes;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Shardings;
import java.io.PrintWriter;

/** Writes shardings as tab-separated rows, with no header. */
public final class ShardingTsv {
  private ShardingTsv() {}

  /** Writes {@code function<TAB>value<TAB>sharding} for every value of every call. */
  public static void write(Shardings shardings, PrintWriter out) {
    for (Row row : shardings.program().rows()) {
      out.append(Escapes.tsv(row.path().toString())).append('\t');
      out.append(Escapes.tsv(row.name())).append('\t');
      out.append(Escapes.tsv(shardings.text(row))).append('\n');
    }
  }
}
