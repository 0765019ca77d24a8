package dev.settle.planning.sweep;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import dev.settle.io.Escapes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;

/** Writes rows as CSV in which no cell is a formula, and no row takes more than one line. */
final class Table {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]");
  private static final ObjectWriter WRITER = writer();

  private Table() {}

  static void write(List<Row> rows, OutputStream out) throws IOException {
    WRITER.writeValue(out, rows);
  }

  private static ObjectWriter writer() {
    CsvMapper mapper =
        CsvMapper.builder()
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .addModule(new SimpleModule().addSerializer(String.class, new TextCell()))
            .build();
    return mapper.writer(mapper.schemaFor(Row.class).withHeader());
  }

  private static final class TextCell extends JsonSerializer<String> {
    @Override
    public void serialize(String text, JsonGenerator csv, SerializerProvider unused)
        throws IOException {
      String cell = Escapes.terminal(text);
      csv.writeString(FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell);
    }
  }
}
