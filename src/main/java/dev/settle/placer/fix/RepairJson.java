package dev.settle.placer.fix;

import dev.settle.io.JsonOutput;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Journal;
import java.io.Writer;
import java.util.Optional;

/** Writes a repair as one JSON object, with its edits in the form that findings have them. */
public final class RepairJson {
  private static final int VERSION = 1;

  private RepairJson() {}

  /** Writes the {@code edits}, and the incurable errors as {@code diagnostics}. */
  public static void write(Repair repair, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          json.writeBooleanField("sound", repair.isSound());
          json.writeBooleanField("exhaustive", repair.isExhaustive());
          json.writeArrayFieldStart("edits");
          for (Journal.Entry change : repair.changes()) {
            Diagnostics.writeEdit(change.edit(), Optional.of(change.formerDevice()), json);
          }
          json.writeEndArray();
          Diagnostics.writeJson(repair.incurable(), json);
        });
  }
}
