package dev.settle.planning.formats;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.util.Set;

/** Lays a problem file out for editing and comparing: each entry of its tables is on one line. */
final class RowPrinter extends MinimalPrettyPrinter {
  private static final long serialVersionUID = 1L;

  private static final Set<String> TABLES = Set.of("devices", "links", "tasks", "tensors", "edges");

  @Override
  public void beforeObjectEntries(JsonGenerator json) throws IOException {
    json.writeRaw(gap(json, ""));
  }

  @Override
  public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
    json.writeRaw(": ");
  }

  @Override
  public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
    json.writeRaw("," + gap(json, " "));
  }

  @Override
  public void beforeArrayValues(JsonGenerator json) throws IOException {
    json.writeRaw(gap(json, ""));
  }

  @Override
  public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
    json.writeRaw("," + gap(json, " "));
  }

  /** Returns what goes before an entry: a new line, or else {@code inline}. */
  private static String gap(JsonGenerator json, String inline) {
    JsonStreamContext context = json.getOutputContext();
    JsonStreamContext owner = context.getParent();
    boolean isTable =
        context.inArray()
            && owner.inObject()
            && TABLES.contains(owner.getCurrentName())
            && isProblem(owner);
    boolean hasRows = isTable || isProblem(context) || isOtherObjectives(context);
    return hasRows ? "\n" + " ".repeat(context.getNestingDepth()) : inline;
  }

  private static boolean isProblem(JsonStreamContext context) {
    return context.getParent().inRoot() || isOtherObjectives(context.getParent());
  }

  private static boolean isOtherObjectives(JsonStreamContext context) {
    return "otherObjectives".equals(context.getParent().getCurrentName());
  }
}
