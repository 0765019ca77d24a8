package dev.settle.graph.dialect.ods.dump;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.graph.InputException;
import dev.settle.graph.io.FileBytes;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reduces what {@code llvm-tblgen --dump-json} prints to one table for each dialect in it. */
public final class Dump {
  private static final String EXPECTED = "not the output of 'llvm-tblgen --dump-json': ";

  private Dump() {}

  /**
   * Returns the text of each table, by the namespace of its dialect.
   *
   * @throws InputException if the file cannot be read, is no such dump, or defines no op
   */
  public static SortedMap<String, String> tables(Path file) {
    JsonNode dump = json(file);
    if (!dump.path("!instanceof").isObject()) {
      throw new InputException(file.toString(), EXPECTED + "it has no '!instanceof'");
    }
    SortedMap<String, String> tables = new TreeMap<>();
    try {
      SortedMap<String, Def> byName = new TreeMap<>();
      Def.all(dump, "Op").forEach(op -> byName.put(OpRows.nameOf(op), op));
      SortedMap<String, List<Def>> byDialect = new TreeMap<>();
      byName.forEach(
          (name, op) -> {
            String namespace = name.substring(0, name.indexOf('.'));
            byDialect.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(op);
          });
      byDialect.forEach((namespace, ops) -> tables.put(namespace, OpRows.table(dump, ops)));
    } catch (Def.Malformed malformed) {
      throw new InputException(file.toString(), EXPECTED + malformed.getMessage(), malformed);
    }
    if (tables.isEmpty()) {
      throw new InputException(
          file.toString(), "defines no op; dump the .td file that has the dialect's ops");
    }
    return tables;
  }

  private static JsonNode json(Path file) {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(FileBytes.read(file));
    } catch (JsonProcessingException broken) {
      JsonLocation at = broken.getLocation();
      String where = at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
      throw new InputException(file + where, EXPECTED + "it is not valid JSON here", broken);
    } catch (NoSuchFileException missing) {
      throw new InputException(file, "no such file", missing);
    } catch (IOException failure) {
      throw new InputException(file, "cannot be read: " + failure.getMessage(), failure);
    }
  }

  /** Prints the table of the dialect {@code args[1]} in the dump {@code args[0]}. */
  public static void main(String[] args) {
    System.out.print(tables(Path.of(args[0])).get(args[1]));
  }
}
