package dev.settle.report.sharding;

import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.lattice.sharding.Mesh;
import dev.settle.placer.Diagnostic;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Finding;
import dev.settle.report.drawing.Drawing.Sentence;
import dev.settle.report.drawing.PrivateFolders;
import dev.settle.report.sharding.ShardingTables.MemoryRow;
import dev.settle.report.sharding.ShardingTables.MeshRow;
import dev.settle.sharding.ShardingOptions;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.check.CheckOptions;
import dev.settle.sharding.memory.SignatureBytes;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/** Gathers all that the page of a sharded program shows. */
public final class ShardingPage {
  private final ShardingPrediction prediction;
  private final ShardingSketch sketch;
  private final ShardingTables tables;
  private final PrivateFolders folders;
  private final ObjectIntHashMap<String> boxesByValue = new ObjectIntHashMap<>();

  private ShardingPage(ShardingPrediction prediction) {
    this.prediction = prediction;
    this.sketch = new ShardingSketch(prediction.shardings());
    this.tables = sketch.tables;
    this.folders = new PrivateFolders(prediction.program().graph());
    sketch.rows.forEach(row -> boxesByValue.put(ValueNames.of(row), sketch.boxOf(row)));
  }

  public static Drawing of(ShardingPrediction prediction) {
    ShardingPage page = new ShardingPage(prediction);
    Program program = prediction.program();
    program.meshes().stream().filter(mesh -> !mesh.axes().isEmpty()).forEach(page::addMesh);
    page.addOptions(prediction.options());
    page.addMemory();
    CollectiveArrows.add(page.sketch, program, prediction.collectives());
    ShardingChains.add(page.sketch, program, page.folders);
    prediction.check(CheckOptions.DEFAULT).diagnostics().forEach(page::addFinding);
    return page.sketch.drawing;
  }

  private void addMesh(Mesh mesh) {
    String axes =
        mesh.axes().stream()
            .map(axis -> axis.name() + "=" + axis.size())
            .collect(Collectors.joining(", "));
    tables.meshes.add(new MeshRow(mesh.name(), axes, mesh.devices()));
  }

  /** Says how the page differs from the file, for a reader who has not seen the command. */
  private void addOptions(ShardingOptions options) {
    options.axisSizes().forEach((axis, size) -> tables.options.add("--mesh " + axis + "=" + size));
    options.shardings().forEach((value, to) -> tables.options.add("--set " + value + "=" + to));
    if (options.shardyOnly()) {
      tables.options.add("--shardy-only");
    }
  }

  private void addMemory() {
    SignatureBytes signature = SignatureBytes.of(prediction.shardings());
    tables.memory.add(new MemoryRow("arguments", signature.argumentBytes()));
    tables.memory.add(new MemoryRow("results", signature.outputBytes()));
    if (signature.aliasBytes() > 0) {
      tables.memory.add(new MemoryRow("donated, so in both", signature.aliasBytes()));
    }
    tables.memory.add(new MemoryRow("estimated peak", prediction.peakBytes()));
  }

  private void addFinding(Diagnostic found) {
    List<Integer> boxes =
        found.nodes().stream().map(this::boxNamed).filter(box -> box != NONE).distinct().toList();
    List<Sentence> chain = found.cause().stream().map(this::sentenceOf).toList();
    String message = folders.removeFrom(found.message());
    Diagnostic.Fix fix = Diagnostic.Fix.advice(folders.removeFrom(found.fix().text()));
    Diagnostic shown =
        new Diagnostic(found.severity(), found.code(), message, List.of(), List.of(), fix);
    sketch.drawing.findings.add(new Finding(shown, boxes, chain));
  }

  private Sentence sentenceOf(Diagnostic.Step step) {
    return new Sentence(boxNamed(step.node()), folders.removeFrom(step.text()));
  }

  private int boxNamed(String value) {
    return boxesByValue.getIfAbsent(value, NONE);
  }
}
