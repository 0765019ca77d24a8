package dev.settle.facts;

import dev.settle.dataflow.Step;
import dev.settle.graph.Value;
import dev.settle.io.Escapes;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Writes facts as tab-separated rows, with no header. */
public final class FactsTsv {
  private FactsTsv() {}

  /** Writes a row for each value: its function, its name, and its fact in each analysis. */
  public static void write(FactTable table, PrintWriter out) {
    List<Function<Value, String>> columns = new ArrayList<>();
    table.analyses().forEach(analysis -> columns.add(table.column(analysis)));
    StringBuilder row = new StringBuilder();
    for (Value value : table.values()) {
      row.setLength(0);
      row.append(Escapes.tsv(table.functionOf(value)));
      row.append('\t').append(Escapes.tsv(value.toString()));
      for (Function<Value, String> column : columns) {
        row.append('\t').append(Escapes.tsv(column.apply(value)));
      }
      out.append(row.append('\n'));
    }
  }

  /**
   * Writes a row for each step: the analysis, the chain's number, the value, the fact and the op.
   */
  public static void write(Explanation why, PrintWriter out) {
    for (int chain = 0; chain < why.chains().size(); chain++) {
      for (Step<String> step : why.chains().get(chain)) {
        List<String> fields = new ArrayList<>();
        for (Object field :
            List.of(why.analysis(), chain + 1, step.value(), step.fact(), step.op())) {
          fields.add(Escapes.tsv(field.toString()));
        }
        out.append(String.join("\t", fields)).append('\n');
      }
    }
  }
}
